"""Where a match's message sits, and when a player is called to it."""

from datetime import timedelta

from django.utils import timezone

from bot.games.chinchirorin.chat.rounds import glossed_hand
from bot.models import Upload
from bot.ui.screen import shared_picture
from core.matches import timeouts
from tests.journeys.chat import offers_the_open_throw


def test_board_posts_the_match_again_at_the_bottom(chat, fox, crane, tiger):
    chat.start_dice(fox, crane)
    old = chat.board
    new = chat.say(tiger, "/board")

    assert chat.messages() == [new]
    assert (new.text, new.buttons) == (old.text, old.buttons)


def test_a_buried_board_comes_down_at_the_next_turn(chat, telegram, fox, crane, tiger):
    chat.start_dice(fox, crane, tiger)
    old = chat.board
    chat.throw()
    assert chat.board.id == old.id

    # Privacy mode hides the talk, but the next command's id gives it away.
    for _ in range(8):
        telegram.say(tiger, chat.place, "chatter")
    new = chat.say(chat.mover, "/roll")
    assert chat.messages() == [new] and offers_the_open_throw(chat, new)


def test_a_deleted_board_is_posted_again(chat, telegram, fox, crane):
    chat.start_dice(fox, crane)
    deleted = chat.board
    telegram.delete(deleted)
    new = chat.say(chat.mover, "/roll")
    assert chat.messages() == [new] and new.id > deleted.id and new.photo
    assert chat.match.move_count == 1 and offers_the_open_throw(chat, new)


def test_a_long_clock_calls_the_player_at_the_start_and_reminds_once(chat, fox, crane):
    chat.start_dice(fox, crane, terms="1h")
    board, call = chat.messages()
    assert f'<a href="tg://user?id={chat.mover.id}">' in call.html and call.reply_to == board.id

    seen = {call.id}
    for minutes, notices in [(47, 1), (2, 2), (5, 2)]:
        chat.age(minutes=minutes)
        timeouts.advance(chat.match.pk, chat.match.version)
        chat.rest()
        # The reminder takes the call's place.
        _, notice = chat.messages()
        seen.add(notice.id)
        assert len(seen) == notices
    assert "about 12 min is left" in chat.messages()[-1].text
    assert chat.match.move_count == 0


def test_a_five_minute_clock_calls_no_one(chat, fox, crane):
    chat.start_dice(fox, crane, terms="5m")
    chat.throw()
    assert chat.messages() == [chat.board]


def test_each_dragon_players_first_turn_gets_two_minutes_more(chat, fox, crane):
    chat.start_dragon(fox, crane, "4m")
    for minutes in (6, 6, 4):
        left = chat.match.deadline - timezone.now()
        assert timedelta(minutes=minutes - 1) < left <= timedelta(minutes=minutes)
        chat.play_turn()


def test_a_skipped_frame_hides_no_throw(chat, telegram, players):
    chat.start_dice(*players)
    frames = set()
    telegram.watchers.append(lambda: frames.update(m.text for m in chat.messages()))
    telegram.faults.fail(502, method="edit", probability=1)
    for count in range(1, 5):
        telegram.say(chat.mover, chat.place, "/roll")
        chat.wait_for(lambda count=count: chat.match.move_count == count)
    telegram.faults.clear()
    chat.rest()

    for move in chat.match.moves.all():
        assert any(glossed_hand(move.throws) in frame for frame in frames)
    assert len(frames) <= 3


def test_each_distinct_bowl_is_uploaded_once(chat, telegram, players):
    for _ in range(2):
        chat.start_dice(*players[:2])
        chat.finish_dice()
    uploads = sum(call.uploaded for call in telegram.calls())
    assert uploads == Upload.objects.count() < len(telegram.calls("edit"))


def test_a_new_release_does_not_reuse_the_last_ones_pictures(monkeypatch):
    before = shared_picture(bytes)
    assert shared_picture(bytes).key == before.key
    monkeypatch.setattr("bot.ui.screen.RELEASE", "99")
    assert shared_picture(bytes).key != before.key

"""A big dice table in a busy group."""

from datetime import timedelta

import pytest
from django.utils import timezone

from bot.delivery.jobs import pin
from bot.models import TrackedMessage
from core.games.registry import view_of
from core.matches import lobby
from core.models import Match, Move
from core.people.players import meet_player


def end_the_round(chat):
    number = view_of(chat.match).round
    while view_of(chat.match).round == number:
        chat.throw()


def test_a_tap_made_ahead_is_shown_and_counts_once(chat, players):
    chat.start_dice(*players)
    early = chat.waiter
    assert "Your throw is in" in chat.tap(early, "Throw").text
    assert "already in" in chat.tap(early, "Throw").text
    assert f"✅ {early.name}" in chat.board.text
    assert len(chat.match.queued) == 1 and not Move.objects.exists()


def test_leave_is_taken_back_by_a_button(chat, players):
    chat.start_dice(*players)
    leaver = chat.waiter
    chat.tap(leaver, "Leave")
    assert f"🚪 {leaver.name}" in chat.board.text
    assert "You stay" in chat.tap(leaver, "Stay").text
    assert f"⏳ {leaver.name}" in chat.board.text


def test_history_opens_in_private_for_players_only(chat, telegram, fox, crane, tiger):
    chat.start_dice(fox, crane)
    chat.skip_to_result()
    for member in (fox, tiger):
        telegram.follow(member, chat.board.button("History"))
    chat.rest()
    assert "moved your points" in chat.private(fox).messages()[-1].text
    assert "not playing" in chat.private(tiger).messages()[-1].text


def test_a_board_is_pinned_quietly_and_unpinned_at_the_end(chat, telegram, fox, crane, carp):
    notice = telegram.say(carp, chat.place, "House rules")
    telegram.pin(carp, notice)
    telegram.add_bot(chat.place, carp, admin=True)
    chat.start_dice(fox, crane)
    assert chat.place.pinned == [notice.id, chat.board.id]
    assert telegram.messages(chat.place)[-1].silent
    chat.skip_to_result()
    assert chat.place.pinned == [notice.id]


@pytest.mark.parametrize("admin", [False, True])
def test_a_board_that_cannot_be_pinned_comes_down_now_and_then(chat, telegram, players, admin):
    chat.place.bot_has_pin_right = not admin
    telegram.add_bot(chat.place, admin=admin)
    chat.start_dice(*players)
    first = chat.board
    end_the_round(chat)
    assert chat.board.id == first.id

    TrackedMessage.objects.update(posted_at=timezone.now() - timedelta(minutes=3))
    end_the_round(chat)
    assert chat.board.id > first.id and chat.board.silent and not telegram.current(first)
    assert [call.status for call in telegram.calls("pinChatMessage")] == [400]


def test_a_board_that_came_down_unnoted_comes_down_again_though_its_moment_has_passed(
    chat, telegram, players, monkeypatch
):
    chat.start_dice(*players)
    unanswered = telegram.faults.time_out(method="sendPhoto")
    monkeypatch.setattr(pin, "is_due_to_come_down", lambda post: not unanswered.struck)
    end_the_round(chat)
    assert unanswered.struck == 1
    assert TrackedMessage.objects.get().message_id == telegram.bot_messages(chat.place)[-1].id


def test_a_thirteenth_player_is_offered_a_second_table(chat, fox, crane, tiger):
    chat.say(fox, "/dice 25")
    full = chat.match
    for number in range(11):
        lobby.join(full.pk, meet_player(number + 1, f"Guest {number}", "en"), "luck")
    chat.say(fox, "/go")
    board = chat.board

    chat.tap(crane, "Second table", on=chat.say(crane, "/join"))
    chat.tap(tiger, "Second table", on=board)
    second = Match.objects.exclude(pk=full.pk).get()
    assert (second.rate, [str(seat) for seat in second.seated]) == (25, ["Crane", "Tiger"])

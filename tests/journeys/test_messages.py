"""Where a match's messages stay, and what becomes of them once they no longer hold."""

import pytest

from bot.models import Result, TrackedMessage
from core.models import Case, Complaint, Decision
from core.moderation import decisions, disputes
from tests.journeys.chat import GroupChat


@pytest.mark.parametrize("kind", ["group", "forum"])
def test_talk_elsewhere_does_not_bury_a_board(bot, telegram, players, fox, kind):
    place = telegram.add_group("Friends", players, kind=kind)
    chat = GroupChat(telegram, place, players)
    chat.start_dice(*players)
    board = chat.board
    for _ in range(8):
        if kind == "forum":
            telegram.add_topic(place, "Other")
        else:
            telegram.say(fox, telegram.add_group("Other", players, kind=kind), "chatter")
    assert telegram.say(fox, place, "hello").id > board.id + 8
    chat.say(chat.mover, "/roll")
    assert chat.board.id == board.id


def test_a_basic_groups_board_comes_down_after_six_messages(bot, telegram, players, fox):
    chat = GroupChat(telegram, telegram.add_group("Friends", players, kind="group"), players)
    chat.start_dice(*players)
    board = chat.board
    for _ in range(3):
        chat.say(fox, "/points")
    chat.throw()
    assert chat.board.id > board.id


@pytest.mark.parametrize("under_a_comment", [False, True])
def test_a_table_stays_in_a_posts_comments(chat, telegram, fox, crane, tiger, under_a_comment):
    post = telegram.forward_channel_post(chat.place, "Games night")
    above = telegram.say(tiger, chat.place, "Hi", reply_to=post) if under_a_comment else post
    sent = set()
    telegram.watchers.append(lambda: sent.update(m.reply_thread for m in chat.messages()))
    chat.say(fox, "/dice 1h", reply_to=above)
    chat.tap(crane, "Join")
    chat.tap(fox, "Start")
    chat.say(tiger, "/board")
    chat.throw()
    chat.skip_to_result()
    chat.tap(fox, "Dispute")
    chat.tap(fox, "Rematch")
    assert chat.match.is_open and sent == {post.id}


def test_a_panel_opens_in_its_duels_comments(chat, telegram, fox, crane):
    post = telegram.forward_channel_post(chat.place, "Games night")
    chat.say(fox, "/dragon", reply_to=post)
    chat.tap(crane, "Join")
    assert chat.panel(fox).reply_thread == post.id


def test_a_pinned_lobby_still_leads_to_the_match(chat, telegram, fox, crane, tiger, carp):
    lobby = chat.say(fox, "/dice")
    chat.tap(crane, "Join")
    telegram.pin(carp, lobby)
    for _ in range(8):
        telegram.say(tiger, chat.place, "chatter")
    chat.say(fox, "/go")
    assert telegram.current(lobby).button("Throw")

    assert chat.say(tiger, "/board").reply_to == lobby.id
    assert chat.messages()[0] == telegram.current(lobby) == chat.board

    telegram.delete(lobby)
    chat.say(tiger, "/board")
    assert chat.board.id > lobby.id


def test_a_call_to_the_table_goes_when_its_turn_is_over(chat, fox, crane, tiger):
    chat.start_dice(fox, crane, tiger, terms="1h")
    board, first = chat.messages()
    chat.throw()
    assert first.id not in [message.id for message in chat.messages()]
    chat.skip_to_result()
    assert [message.id for message in chat.messages()] == [board.id]


def test_a_call_too_old_to_delete_says_that_it_has_lapsed(chat, telegram, fox, crane, tiger):
    chat.start_dice(fox, crane, tiger, terms="1h")
    call = chat.messages()[-1]
    telegram.skip(49 * 3600)
    chat.throw()
    assert telegram.current(call).text == "⌛ This no longer applies."


def test_the_resign_question_goes_once_it_is_answered(chat, telegram, fox, crane):
    chat.start_dragon(fox, crane)
    private = chat.private(fox)
    chat.say(fox, "/resign")
    kept = private.say(fox, "/resign")
    private.tap(fox, "Keep playing", on=kept)
    private.tap(fox, "Yes", on=private.say(fox, "/resign"))
    assert [message.id for message in chat.messages()] == [chat.board.id]
    assert not [message for message in private.messages() if "resign this" in message.text]
    assert telegram.current(kept).text == "Fox plays on."


def test_the_choice_of_computer_goes_once_it_is_made(chat, telegram, fox):
    private = chat.private(fox)
    question = private.say(fox, "/dragon")
    private.tap(fox, "Easy", on=question)
    assert telegram.current(question) is None


def test_a_picker_goes_when_its_match_ends(chat, telegram, fox, crane, carp):
    chat.start_dice(fox, crane)
    picker = chat.say(carp, "/remove")
    assert picker.button("Fox") and picker.button("Crane")
    chat.skip_to_result()
    assert telegram.current(picker) is None


def test_a_result_is_edited_to_show_a_later_void(chat, telegram, fox, crane, django_user_model):
    chat.start_dragon(fox, crane)
    telegram.follow(fox, chat.board.button("Private chat"))
    chat.resign(crane)
    results = chat.board, chat.private(fox).messages()[-1]
    assert not TrackedMessage.objects.exists()

    match, staff = chat.match, django_user_model.objects.create_superuser("staff")
    complaint = Complaint(Complaint.values[0])
    disputes.open_case(match.pk, match.seated[0].player, None, complaint, match.group)
    decisions.decide(staff, Case.objects.get().pk, Decision.VOID, "Agreed in advance")
    chat.rest()
    for result in results:
        assert "void" not in result.text and "void" in telegram.current(result).text
    assert not TrackedMessage.objects.exists() and Result.objects.count() == 2


def test_service_messages_in_private_chat_get_no_answer(chat, telegram, fox):
    private = chat.private(fox)
    telegram.allow_writing(fox)
    answer = private.say(fox, "hello")
    telegram.set_auto_delete(fox, fox, 86400)
    telegram.pin(fox, answer)
    private.rest()
    assert private.messages() == [answer]

"""Calls to one's turn, and alerts of new tables."""

from datetime import timedelta

import pytest
from django.db.models import F

from core.matches import queued, timeouts
from core.models import Subscription


def texts(chat, words):
    return [message.text for message in chat.messages() if words in message.text]


def test_a_turn_is_called_in_private_and_in_the_group_once_that_is_refused(
    chat, telegram, fox, crane
):
    for member in (fox, crane):
        chat.private(member).say(member, "/start")
    chat.start_dragon(fox, crane, "12h")
    private = chat.private(chat.mover)
    [call] = texts(private, "it is your turn")
    assert "Friends · Fox, Crane" in call
    assert not texts(chat, "it is your turn")

    telegram.block(chat.waiter)
    chat.play_turn()
    assert not texts(private, "it is your turn")
    assert len(texts(chat, "it is your turn")) == 1

    chat.age(hours=11)
    timeouts.advance(chat.match.pk, chat.match.version)
    chat.rest()
    assert len(texts(chat, "your turn in")) == len(texts(chat, "is left")) == 1


def test_those_who_share_a_clock_share_one_call_in_the_group(chat, fox, crane, tiger, carp):
    chat.start_dice(fox, crane, tiger, carp, terms="1h")
    while len(queued.awaited(chat.match)) < 3:
        chat.throw()
    [call] = texts(chat, "it is your turn")
    assert all(str(seat) in call for seat in queued.awaited(chat.match))


@pytest.mark.parametrize(("choice", "later"), [("Next time", 0), ("Always", 1)])
def test_notify_tells_of_a_table_in_private(chat, telegram, fox, crane, tiger, choice, later):
    link = chat.tap(crane, choice, on=chat.say(crane, "/notify")).url
    for member in (crane, tiger):
        telegram.follow(member, link)
    chat.rest()
    assert "send /notify in that group" in chat.private(tiger).messages()[-1].text
    private = chat.private(crane)

    def alerts_after_opening():
        chat.say(fox, "/dice")
        chat.say(fox, "/cancel")
        return len(texts(private, "Fox has opened a table in Friends"))

    assert alerts_after_opening() == 1
    assert private.messages()[-1].buttons[0].url.endswith(f"/{chat.board.id}")
    assert alerts_after_opening() == 1
    Subscription.objects.update(told_at=F("told_at") - timedelta(hours=1))
    assert alerts_after_opening() == 1 + later
    if later:
        private.tap(crane, "Stop", on=private.messages()[-1])
    assert not Subscription.objects.exists()

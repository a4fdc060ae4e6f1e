"""Duels between people who share no group."""

import random
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from core.demo import play
from core.games.policy import Terms
from core.matches import timeouts
from core.matches.direct_duels import start_duel
from core.models import Complaint, Decision, GameName, Group, Match, Player, Sanction, Status
from core.moderation import decisions, disputes, sanctions
from tests.core.factories import moderator
from tests.journeys.test_languages import check_all_that_was_sent


@pytest.fixture
def ada(chat, telegram):
    return chat.private(telegram.add_user("Ada Lovelace"))


@pytest.fixture
def bo(chat, telegram):
    return chat.private(telegram.add_user("Bo Diddley"))


def say(private, text):
    return private.say(private.place, text)


def having(private, label):
    """The newest message with such a button, and the button."""
    messages = reversed(private.messages())
    return next((m, b) for m in messages for b in m.buttons if label in b.text)


def press(private, label):
    message, button = having(private, label)
    return private.tap(private.place, button, on=message)


def duel():
    return Match.objects.latest("pk")


def resign(private):
    say(private, "/resign")
    press(private, "resigns")


@pytest.mark.postgresql
def test_two_strangers_are_paired_dispute_play_again_and_avoid_each_other(ada, bo):
    waiting = say(ada, "/find quick")
    assert duel().commitment in waiting.text
    board = say(bo, "/find quick")
    assert duel().commitment in board.text
    assert "rated, no points" in board.text
    assert ada.messages()[-1].text == "⚔️ Your duel with Bo has begun."
    assert duel().unshown_since is None
    waiter = (bo, ada)[duel().turn_seat]
    assert "How to win" in having(waiter, "Resign")[0].buttons[0].text
    assert "Five seals win" in press(waiter, "How to win").text
    mover = (ada, bo)[duel().turn_seat]
    mover.step(mover.place, having(mover, "Resign")[0])
    assert duel().move_count

    resign(ada)
    assert "Dispute of" in say(bo, "/dispute").text
    press(ada, "Rematch")
    assert "Ada asks for a rematch" in bo.messages()[-1].text
    assert duel().status == Status.LOBBY
    press(bo, "Accept")
    assert duel().status == Status.LIVE

    resign(bo)
    press(bo, "Avoid")
    assert "cannot play you" in press(ada, "Rematch").text
    press(bo, "↩️ Ada")
    assert "You avoid no one" in bo.messages()[-1].text
    assert not any("Diddley" in message.text for message in ada.messages())
    assert not any("Lovelace" in message.text for message in bo.messages())


def test_a_friend_sees_an_invitations_terms_before_accepting_it(ada, bo):
    say(ada, "/dragon quick 2h")
    press(ada, "Invite")
    payload = re.search(r"start=(\S+)", ada.messages()[-1].text)[1]
    terms = say(bo, f"/start {payload}")
    assert "quick game" in terms.text
    assert duel().commitment in terms.text
    assert duel().status == Status.LOBBY
    press(bo, "Accept")
    assert (duel().status, duel().clock) == (Status.LIVE, 7200)
    assert having(ada, "Resign")
    assert having(bo, "Resign")
    assert say(bo, f"/start {payload}").button("Resign")


def test_a_search_offers_the_computer_and_can_be_called_off(chat, fox, ada):
    assert chat.say(fox, "/find").buttons[0].url.endswith("start=find")
    assert "Example: /find quick 2m" in say(ada, "/find soon").text
    assert "no rate or level" in say(ada, "/find 50").text
    say(ada, "/start find")
    press(ada, "Quick game")
    search = duel()
    press(ada, "Play the computer")
    press(ada, "Easy")
    assert duel().has_computer
    press(ada, "Call off")
    assert "called off" in having(ada, "Find an opponent")[0].text
    assert Match.objects.get(pk=search.pk).status == Status.CLOSED


def test_a_workers_duel_leaves_its_group_alone_and_runs_when_both_block_the_bot(
    chat, telegram, fox, crane
):
    chat.say(fox, "/stats")
    before = len(chat.messages())
    for member in (fox, crane):
        chat.private(member).say(member, "/stats")
    terms, group = Terms(GameName.DRAGON), Group.objects.get(chat_id=chat.place.id)
    start_duel(*Player.objects.order_by("pk"), terms, group)
    chat.rest()
    assert all(having(chat.private(member), "Resign") for member in (fox, crane))
    assert len(chat.messages()) == before

    for member in (fox, crane):
        telegram.block(member)
    for _ in range(6):
        if not chat.over:
            assert duel().unshown_since is None
            chat.run_out_the_clock()
    assert chat.over


def test_a_result_shows_ratings_and_both_hear_of_its_void_by_first_name(ada, bo):
    say(ada, "/find quick")
    say(bo, "/find quick")
    play.play_on(duel(), random.Random(1), 10)
    resign(ada)
    result = having(bo, "Rematch")[0].text
    assert re.search(r"Bo: rating 1\d{3} \(\+\d+\)", result)

    winner, loser = (Player.objects.get(telegram_id=each.place.id) for each in (bo, ada))
    chat = Group.objects.get_or_create(chat_id=ada.place.id, private=True)[0]
    case = disputes.open_case(duel().pk, loser, None, Complaint.POINTS, chat)
    warning = sanctions.Penalty(Sanction.Kind.WARNING, winner, case.group)
    decisions.decide(moderator(), case.pk, Decision.VOID, "Unfair.", penalty=warning)
    ada.rest()
    for each in (ada, bo):
        assert "Bo is warned" in each.messages()[-1].text
        assert "Match void" in having(each, "Rematch")[0].text


@pytest.mark.parametrize("language", ["ja", "vi"])
def test_searches_and_invitations_speak_their_readers_language(language, chat, telegram):
    fox, crane = (chat.private(telegram.add_user(name, language)) for name in ("Fox", "Crane"))
    waiting = say(fox, "/find")
    Match.objects.update(deadline=timezone.now() - timedelta(hours=1))
    timeouts.advance(duel().pk, duel().version)
    fox.rest()
    assert having(fox, "🔎")[0].id == waiting.id
    assert "⌛" in having(fox, "🔎")[0].text
    say(fox, "/start find")
    say(fox, "/avoid")
    say(fox, "/dragon")
    press(fox, "🔗")
    press(fox, "⚡")
    say(crane, f"/start invite_{duel().offer.token}")
    press(crane, "⚔️")
    crane.say(crane.place, "/resign")
    press(crane, "🏳")
    press(crane, "🔁")
    check_all_that_was_sent(telegram, language)

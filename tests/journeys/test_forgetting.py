import pytest
from django.utils import timezone

from core import tasks
from core.models import CoolingOff, Match, Player, Sanction, Status, Transfer
from core.moderation.sanctions import Penalty, impose
from tests.core.factories import moderator
from tests.journeys.test_privacy import everything_stored, forget


def lose_a_duel(chat, winner, loser):
    chat.start_dragon(winner, loser, "1000")
    chat.skip_first_turns()
    chat.resign(loser)


@pytest.mark.postgresql
def test_someone_forgotten_after_losses_plays_only_for_fun_for_seven_days(chat, fox, crane):
    lose_a_duel(chat, fox, crane)
    assert "below zero in a group or its season, so for 7 days" in chat.say(crane, "/forgetme").text
    assert "Done" in forget(chat, crane)

    chat.say(fox, "/dice")
    assert "only for fun" in chat.tap(crane, "Join").text
    lose_a_duel(chat, crane, fox)
    assert chat.over and "for fun" in chat.board.text and Transfer.objects.count() == 1

    CoolingOff.objects.update(until=timezone.now())
    tasks.forget()
    assert not CoolingOff.objects.exists()
    chat.say(crane, "/dragon")
    assert not chat.match.friendly


def test_a_winner_need_not_cool_off(chat, fox, crane):
    lose_a_duel(chat, fox, crane)
    assert "Done" in forget(chat, fox)
    assert not CoolingOff.objects.exists()


def test_a_lobby_does_not_hold_it_up(chat, fox, crane):
    chat.say(fox, "/dice")
    chat.tap(crane, "Join")
    assert "Done" in forget(chat, fox)
    assert chat.match.status == Status.LOBBY
    assert [str(seat) for seat in chat.match.seated] == ["Crane"]


def test_a_request_that_waits_says_for_what_and_can_be_withdrawn(chat, fox, crane):
    chat.start_dice(fox, crane)
    assert f"{chat.match} to end" in forget(chat, crane)
    assert "withdraw" in chat.say(crane, "/dragon").text

    chat.tap(crane, "Withdraw", on=chat.say(crane, "/forgetme"))
    Match.objects.update(status=Status.FINISHED)
    tasks.forget()
    assert Player.objects.filter(name="Crane").exists()


@pytest.mark.parametrize("in_private", [False, True])
def test_a_request_that_waited_says_when_it_is_done(chat, fox, crane, in_private):
    chat.start_dragon(fox, crane)
    asked_in = chat.private(crane) if in_private else chat
    forget(asked_in, crane)
    chat.resign(fox)

    tasks.forget()
    chat.rest()
    assert ("Done: your name" if in_private else "Done: I have forgotten") in asked_in.messages()[
        -1
    ].text
    assert "Crane" not in everything_stored() and str(crane.id) not in everything_stored()


def test_a_username_that_was_used_only_in_private_leaves_a_reason(chat, telegram, fox):
    user = telegram.add_user("Minh", username="minh_77")
    alone = chat.private(user)
    alone.say(user, "/find")
    penalty = Penalty(Sanction.Kind.BAN, Player.objects.get(name="Minh"), None)
    impose(moderator(), penalty, "Minh (@minh_77) stalls")
    assert "Done" in forget(alone, user)
    assert Sanction.objects.get().reason == "… (…) stalls"

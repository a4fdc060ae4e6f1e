"""The pause after too many aborts holds however the next duel is asked for."""

import pytest

from core.finding import offers, search
from core.games.policy import Terms
from core.matches import aborts, direct_duels, lobby, opening
from core.models import GameName, Match, Status
from core.refusals import Refused, Why
from tests.core.factories import group, player

pytestmark = pytest.mark.django_db
SLOW = Terms(GameName.DRAGON, clock=3600)


def abort_too_often():
    for _ in range(aborts.LIMIT):
        last = lobby.leave(
            direct_duels.start_duel(player(0), player(1), SLOW).pk, player(0).telegram_id
        )
    return last


def why(call, *args):
    with pytest.raises(Refused) as refused:
        call(*args)
    return refused.value.why


def test_a_paused_player_is_told_why_they_get_no_direct_duel():
    last, paused = abort_too_often(), player(0)
    search.find(player(2), "tap", SLOW)
    token = offers.invite(player(2), "tap", SLOW).offer.token
    assert {
        why(search.find, paused, "tap", SLOW),
        why(offers.invite, paused, "tap", SLOW),
        why(offers.accept, token, paused, "tap"),
        why(offers.rematch, last, paused, "tap"),
    } == {Why.TOO_MANY_ABORTS}
    assert why(offers.rematch, last, player(1), "tap") == Why.OPPONENT_UNAVAILABLE


def test_what_they_offered_before_the_pause_passes_to_no_one_else():
    paused, other = player(0), player(2)
    waiting = search.find(paused, "tap", SLOW)
    token = offers.invite(paused, "tap", SLOW).offer.token
    challenge = opening.open_table(group(), paused, "tap", Terms(SLOW.game, challenged=other))
    Match.objects.update(unshown_since=None)
    abort_too_often()

    assert why(offers.accept, token, other, "tap") == Why.OPPONENT_UNAVAILABLE
    assert why(lobby.join, challenge.pk, other, "tap") == Why.OPPONENT_UNAVAILABLE
    assert search.find(other, "tap", SLOW) != waiting
    assert Match.objects.get(pk=waiting.pk).status == Status.CLOSED

"""The question before resigning tells what resigning then does."""

import random

import pytest

from bot.games.dragon.resigning import cost_text
from bot.miniapp import reading
from bot.ui.board_links import key_of
from core.demo import play
from core.games.policy import Terms
from core.ledger import ratings
from core.matches import aborts, direct_duels, lobby, opening
from core.models import GameName, Match
from core.refusals import Refused
from tests.core.competitions.tournaments.factories import live, started
from tests.core.factories import group, player

pytestmark = pytest.mark.django_db
DUEL = Terms(GameName.DRAGON)
RATED_AFTER = 2 * ratings.TURNS_EACH
KINDS = {
    "group": lambda: play.start(group(), [player(0), player(1)], DUEL),
    "direct": lambda: direct_duels.start_duel(player(0), player(1), DUEL),
    "tournament": lambda: next(iter(live(started(3)).values())),
    "computer": lambda: opening.open_table(
        group(), player(0), "luck", Terms(GameName.DRAGON, computer="easy")
    ),
}


def resign(match, seat=0):
    """What the chat and the live board say beforehand, and the seat afterwards."""
    match = Match.objects.get(pk=match.pk)
    told, telegram_id = cost_text(match, seat), match.seated[seat].player.telegram_id
    assert reading.cost_of_quitting(key_of(match), telegram_id) == {"cost": told}
    return told, lobby.leave(match.pk, telegram_id).seated[seat]


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("turns", [RATED_AFTER - 1, RATED_AFTER])
@pytest.mark.parametrize("kind", ["group", "direct", "tournament"])
def test_the_points_and_rating_that_are_told_are_those_taken(kind, turns, seat):
    told, after = resign(play.play_on(KINDS[kind](), random.Random(0), turns), seat)
    paid = sum(after.match.transfers.values_list("amount", flat=True))
    assert bool(paid) == (kind == "group") and bool(after.rating_change) == (turns == RATED_AFTER)
    assert (f"costs {paid} points" if paid else "costs no points") in told
    assert (f"falls by {-after.rating_change}." if after.rating_change else "rating stays") in told
    assert ("loss in the tournament" in told) == (kind == "tournament")


def test_a_duel_past_the_rated_ones_of_a_day_costs_no_rating(monkeypatch):
    monkeypatch.setattr(ratings, "RATED_A_DAY", 1)
    for expected in ("rating falls", "rating stays"):
        told, _ = resign(play.play_on(KINDS["group"](), random.Random(0), RATED_AFTER))
        assert expected in told


def test_a_duel_with_the_computer_costs_nothing():
    told, after = resign(play.play_on(KINDS["computer"](), random.Random(0), RATED_AFTER))
    assert told == "It costs no points and no rating."
    assert after.rating_change is None and not after.match.transfers.exists()


def test_only_the_abort_that_brings_the_pause_warns_of_it():
    for kind in ("group", "direct", "computer", "group"):
        told, _ = resign(KINDS[kind]())
        assert ("for an hour" in told) == bool(aborts.paused_until(player(0)))
    assert aborts.paused_until(player(0))


def test_a_watcher_is_told_no_cost():
    with pytest.raises(Refused):
        reading.cost_of_quitting(key_of(KINDS["group"]()), player(2).telegram_id)

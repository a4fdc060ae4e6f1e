import random

import pytest

from core.db.locks import locked_match
from core.demo import play
from core.games.dragon.settings import CLASSIC_FULL, STANDARD_FULL
from core.games.protocol import By
from core.ledger import stats
from core.matches import lobby, opening, timeouts
from core.matches.moves import legal_moves, make_move
from core.models import GameName, Match, Transfer
from core.policies.terms import Terms
from tests.core.factories import group, player

pytestmark = pytest.mark.django_db


def duel(**terms):
    return play.start(group(), [player(0), player(1)], Terms(GameName.DRAGON, **terms))


def time_out(match):
    with locked_match(match.pk) as locked:
        timeouts._time_out(locked, locked.seated[locked.turn_seat])
    return Match.objects.get(pk=match.pk)


@pytest.mark.parametrize(("classic", "settings"), [(False, STANDARD_FULL), (True, CLASSIC_FULL)])
def test_a_duel_and_its_rematch_are_played_by_the_rule_set_asked_for(classic, settings):
    match = duel(classic=classic)
    assert match.rules == settings.to_json()
    assert opening.rematch_terms(match).classic is classic


def test_an_aborted_duel_pays_nothing_and_counts_in_no_record():
    match = lobby.leave(duel().pk, player(0).telegram_id)
    assert (match.reason, match.unrated) == ("aborted", "") and not Transfer.objects.exists()
    assert [seat.rating for seat in match.seated] == [None, None]
    assert stats.record_of(player(1), None)[GameName.DRAGON] == stats.Tally()


@pytest.mark.parametrize("turns", [0, 1])
def test_a_first_turn_that_runs_out_with_no_move_made_aborts_the_duel(turns):
    match = duel()
    match = time_out(play.play_on(match, random.Random(0), turns) if turns else match)
    last = match.moves.latest("number")
    assert (match.reason, last.move, last.by) == ("aborted", "forfeit", By.CLOCK)


def test_a_first_turn_that_was_begun_is_finished_by_the_clock():
    match = duel(quick=True)
    seat = match.seated[match.turn_seat]
    summons = next(move for move in legal_moves(match, seat) if move.startswith("summon"))
    make_move(match, seat.player, None, summons)
    match = time_out(match)
    assert match.is_open and match.turn == 2


def test_a_classic_first_turn_times_out_like_any_other():
    match = time_out(duel(classic=True))
    assert match.is_open and match.turn == 2

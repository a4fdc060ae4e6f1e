from itertools import count

from core.moderation.fair_play.meetings import Meeting
from core.moderation.fair_play.pairs import ranked

FOX, CRANE, TIGER, CARP = 1, 2, 3, 4
_matches = count()


def lost(loser, winner, times, points=10, early=False):
    return [Meeting(next(_matches), loser, winner, points, early) for _ in range(times)]


def test_a_pair_is_scored_by_three_signs():
    (pair,) = ranked(lost(CRANE, FOX, 4, early=True) + lost(CRANE, TIGER, 1))
    assert (pair.giver, pair.taker, pair.points) == (CRANE, FOX, 40)
    assert (pair.one_way_score, pair.early_score, pair.repeats_score) == (13, 50, 6)
    assert pair.stands_out


def test_even_rivals_rank_below_a_farm_however_often_they_play():
    rivals = lost(FOX, CRANE, 50, early=True) + lost(CRANE, FOX, 50, early=True)
    farm, even = ranked(rivals + lost(TIGER, CARP, 3, early=True))
    assert (farm.giver, farm.stands_out) == (TIGER, True)
    assert (even.score, even.stands_out) == (20, False)


def test_winning_back_at_a_low_rate_hides_nothing():
    (pair,) = ranked(lost(FOX, CRANE, 16, points=1000) + lost(CRANE, FOX, 20, points=1))
    assert (pair.giver, pair.stands_out) == (FOX, True)


def test_duels_for_rating_alone_can_run_one_way():
    (pair,) = ranked(lost(CRANE, FOX, 16, points=0))
    assert (pair.giver, pair.one_way_score) == (CRANE, 40)


def test_two_matches_are_too_few_to_tell():
    assert not ranked(lost(FOX, CRANE, 2, early=True))

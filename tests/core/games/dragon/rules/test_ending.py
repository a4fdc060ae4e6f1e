"""Rank 5 holds the towers: wood, fire, earth, metal and water, from the left."""

import pytest

from core.games.dragon.game import DRAGON
from core.games.dragon.rules.arena import Side
from core.games.dragon.rules.state import Settings
from tests.core.games.dragon.boards import NO_CHANCE, duel, play

FOUR_TOWERS = """
    9  fi1 .   .   .   .   .   .   .   .
    5  WO1 .   FI1 .   EA1 .   ME1 .   .
    4  .   .   .   .   .   .   .   .   WA1
"""
EVEN = "4  WO1 .   wo1"


def result(state):
    return *DRAGON.outcome(state), DRAGON.points(state)


def counted(picture):
    return result(play(duel(picture, round=50, last_card_round=30), "pass", "pass"))


def test_holding_all_five_towers_wins_double_at_once():
    assert result(play(duel(FOUR_TOWERS), "i4-i5")) == ("five_towers", 0, (20, -20))


def test_the_winner_is_paid_by_seat_at_the_matchs_own_rate():
    state = duel(FOUR_TOWERS, south=1, settings=Settings(rate=7, five_towers=3))
    assert result(play(state, "i4-i5")) == ("five_towers", 1, (-21, 21))


def test_a_tower_is_held_only_by_a_dragon_of_its_element():
    assert play(duel(FOUR_TOWERS.replace("WA1", "FI1")), "i4-i5").outcome is None


def test_a_tower_is_held_only_while_it_is_occupied():
    assert play(duel(FOUR_TOWERS), "a5-a4", "pass", "i4-i5").outcome is None


def test_at_the_count_more_towers_win_whatever_the_levels():
    assert counted("5  WO1 .   wa9 .   wa9") == ("towers", 0, (10, -10))


def test_with_equal_towers_the_greater_sum_of_levels_wins():
    assert counted("5  WO3 .   fi2 wa2") == ("levels", 1, (-10, 10))


def test_with_equal_towers_and_levels_it_is_a_draw():
    assert counted("5  WO3 .   fi2 wa1") == ("draw", None, (0, 0))


@pytest.mark.parametrize("rounds", [20, 15])
def test_the_count_comes_when_the_arena_rounds_have_followed_the_last_card_step(rounds):
    state = duel(EVEN, round=30, last_card_round=30, settings=Settings(arena_rounds=rounds))
    assert DRAGON.view(state, None).last_round == 30 + rounds
    state = play(state, *["pass"] * (2 * rounds + 1))
    assert state.outcome is None
    assert play(state, "pass").outcome.reason == "draw"


def test_a_side_left_without_dragons_or_cards_is_counted_at_once():
    assert result(play(duel("4  WA3 fi1"), "a4xb4")) == ("levels", 0, (10, -10))


def test_a_side_without_dragons_plays_on_while_the_next_turn_has_cards():
    assert play(duel("4  WA3 fi1", deck="wood1"), "a4xb4").outcome is None


def test_the_sixtieth_round_is_the_last_chance_to_summon():
    last = {"deck": "wood1", "round": 60, "last_card_round": 60}
    assert play(duel("4  WA3", **last), "pass").outcome is None
    assert play(duel("4  WA3", mover=Side.NORTH, **last), "pass").outcome == ("levels", 0)


def test_either_player_may_resign_at_any_time():
    assert result(DRAGON.play(duel(EVEN), 1, "resign", NO_CHANCE).state) == ("resign", 0, (10, -10))


@pytest.mark.parametrize("move", ["resign", "forfeit"])
def test_quitting_costs_double_only_when_facing_four_towers(move):
    facing_four = duel(FOUR_TOWERS, mover=Side.NORTH)
    facing_three = duel(FOUR_TOWERS.replace("ME1", "."), mover=Side.NORTH)
    assert result(play(facing_four, move)) == (move, 0, (20, -20))
    assert result(play(facing_three, move)) == (move, 0, (10, -10))
    assert result(play(duel(FOUR_TOWERS), move)) == (move, 1, (-10, 10))

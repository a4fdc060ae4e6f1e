"""Set positions. South, in capitals, is the computer."""

import random
from dataclasses import replace

import pytest

from core.games.dragon.computer import Level, choose
from core.games.dragon.rules.state import Step
from tests.core.games.dragon.boards import duel, play

every_level = pytest.mark.parametrize("level", Level)
looking_ahead = pytest.mark.parametrize("level", [Level.NORMAL, Level.HARD])


def choice(level, state):
    return choose(state.view(state.mover), level, random.Random(1))


def early(picture, **position):
    return duel(picture, deck="wood1 wood2 wood3", **position)


@every_level
def test_the_fifth_tower_comes_before_any_kill(level):
    position = """
        6  .   .  wo9 .  .   .  .   .  .
        5  WO1 .  FI1 .  EA1 .  ME1 .  .
        4  .   .  .   .  .   .  .   .  .
        3  .   .  .   .  .   .  .   me2 WA3
    """
    assert choice(level, early(position)) == "i3-i5"


@every_level
def test_an_unguarded_enemy_is_destroyed(level):
    position = """
        8  .  .  fi3
        7  .  .  .
        6  .  .  WA3
    """
    assert choice(level, early(position)) == "c6xc8"


@every_level
def test_an_enemy_is_not_fed(level):
    assert "x" not in choice(level, early("2 WA3 wo2"))


@every_level
def test_a_dragon_summoned_this_turn_waits(level):
    assert choice(level, early("1 WA3 fi1", resting=frozenset({"a1"}))) == "pass"


@every_level
def test_the_last_move_of_the_match_takes_a_tower(level):
    position = """
        9  ea4
        5  .   .  .  .  .  .  .  .  WO8
    """
    state = duel(position, round=20)
    assert play(state, choice(level, state)).arena["a5"].level == 8


@looking_ahead
def test_a_tower_in_a_stronger_enemys_reach_is_left_alone(level):
    position = """
        9  .  .  wa5
        1  .  .  FI4
    """
    state = early(position)
    after = play(state, choice(level, state))
    (square,) = (square for square, dragon in after.arena.items() if dragon.element == "fire")
    assert square != "c5"
    assert "x" not in choice(level, replace(after, step=Step.ARENA))


@looking_ahead
def test_the_opponents_fifth_tower_is_stopped(level):
    position = """
        6  .   .  .   .  .   .  .   .  wa1
        5  wo4 .  fi4 .  ea4 .  me4 .  .
        3  .   .  .   .  .   .  .   .  .
        2  .   .  .   .  .   .  .   .  ME3
    """
    assert choice(level, early(position)) == "i2-i5"


@looking_ahead
def test_an_early_dragon_goes_to_grow(level):
    assert choice(level, early("1 . . . . . . . . WO4")) == "i1-i5"


def test_hard_is_reborn_to_destroy_the_one_element_that_it_feeds():
    position = """
        5  fi4 .  .  .  .  .  .  .  WO14
    """
    state = duel(position)
    for _ in range(2):
        state = play(state, choice(Level.HARD, state))
        if not state.outcome:
            state = play(state, "pass")
    assert [dragon.element for dragon in state.arena.values()] == ["fire"]
    assert state.outcome.winner == 0

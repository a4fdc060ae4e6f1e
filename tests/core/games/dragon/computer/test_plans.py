"""Set positions. South, in capitals, is the computer, and North only passes."""

import random

import pytest

from core.games.dragon.computer import Level, choose
from core.games.dragon.rules.elements import ELEMENTS
from core.games.dragon.rules.settings import STANDARD_FULL
from core.games.dragon.rules.state import Step
from tests.core.games.dragon.boards import duel, play

every_level = pytest.mark.parametrize("level", Level)
steady = pytest.mark.parametrize("level", [Level.NORMAL, Level.HARD])
planning = pytest.mark.parametrize("level", [Level.HARD, Level.MASTER])


def lacking(*elements):
    return frozenset(ELEMENTS) - set(elements)


def position(picture="", south=(), north=(), **more):
    seals = frozenset(south), frozenset(north)
    return duel(picture, settings=STANDARD_FULL, seals=seals, last_card_round=10, **more)


def choice(level, state):
    return choose(state.view(state.mover), level, random.Random(1))


def unopposed(level, state):
    """South's moves to the end of the match, and the end."""
    moves = []
    while not state.outcome:
        moves.append(choice(level, state))
        state = play(state, moves[-1])
        state = state if state.outcome else play(state, "pass")
    return moves, state


@every_level
def test_the_fifth_seal_comes_before_any_kill(level):
    assert choice(level, position("3 WO3 ea3", lacking("wood"))) == "a3-a5"


@every_level
def test_a_sheltered_dragon_is_not_attacked(level):
    assert "x" not in choice(level, position("9 fi3\n8 WA5"))


@planning
def test_one_dragon_takes_all_five_towers_by_way_of_rebirths(level):
    assert unopposed(level, position("1 WO5"))[1].outcome.reason == "five_towers"


@steady
def test_the_dragon_nearest_in_the_cycle_is_reborn_for_the_missing_seal(level):
    moves, _ = unopposed(level, position("1 . . . . EA5 . . . WO5", lacking("fire")))
    assert len(moves) <= 3


@steady
def test_a_dragon_makes_way_on_a_tower_that_its_own_side_lacks(level):
    moves, end = unopposed(level, position("5 . . EA5\n1 . . FI4", lacking("fire")))
    assert (len(moves), end.outcome.reason) == (2, "five_towers")


@steady
def test_the_opponents_fifth_tower_is_blocked(level):
    state = position("6 . . . . . . . . wa1\n2 . . . . . . . . ME3", north=lacking("water"))
    assert choice(level, state) == "i2-i5"


def test_hard_dislodges_a_blocker_that_no_dragon_of_its_own_can_yet_destroy():
    state = position("5 wa5\n1 WO2 . FI5", lacking("wood"), lacking("metal"))
    moves, end = unopposed(Level.HARD, state)
    assert any(move.endswith("xa5") for move in moves)
    assert end.outcome.reason == "five_towers"


@planning
def test_a_blocker_at_the_cap_is_dislodged_by_fusion(level):
    moves, end = unopposed(level, position("5 wo5\n1 . . WA4 . . . WO5", lacking("wood")))
    assert end.outcome.reason == "five_towers"
    assert {move[3:] for move in moves} >= {"d2", "f2"}


@every_level
def test_a_third_copy_is_called(level):
    cards = {"hands": ("fire4 fire4", ""), "piles": ("fire4", ""), "deck": "wood1"}
    assert choice(level, position(step=Step.DRAW, **cards)) == "call fire4"


def test_master_calls_the_dragon_for_its_last_seal_before_a_bigger_one():
    cards = {"hands": ("fire4 fire4 earth5 earth5", ""), "piles": ("fire4", "earth5")}
    state = position(south=lacking("fire"), step=Step.DRAW, deck="wood1", **cards)
    assert (choice(Level.EASY, state), choice(Level.MASTER, state)) == ("call earth5", "call fire4")


@every_level
def test_a_dragon_is_summoned_on_the_gate_that_faces_its_tower(level):
    state = position(south=lacking("water"), step=Step.DISCARD, hands=("water4 " * 3, ""))
    assert choice(level, state) == "summon water4 i1"

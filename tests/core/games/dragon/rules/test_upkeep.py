"""Rebirth squares are b3 and h3, or b7 and h7. Circles are d2 and f2, or d8 and f8."""

import pytest

from core.games.dragon.rules.arena import Side
from core.games.dragon.rules.turn import begin_turn
from tests.core.games.dragon.boards import board, duel, play


def assert_upkeep(before, after, mover=Side.SOUTH):
    assert begin_turn(duel(before, mover=mover))[0].arena == board(after)


def test_rebirth_turns_a_dragon_into_the_element_it_feeds_for_a_level():
    assert_upkeep(
        "3  .   WO3 .   .   .   .   .   WA2 .",
        "3  .   FI2 .   .   .   .   .   WO1 .",
    )


def test_rebirth_repeats_each_turn_and_stops_at_level_one():
    state = duel("3  .   WO3 .   fi1", mover=Side.NORTH)
    for expected in ("FI2", "EA1", "EA1"):
        state = play(state, "pass", "pass")
        assert state.arena == board(f"3  .   {expected} .   fi1")


def test_the_small_circle_gives_a_level_to_the_big_one_that_it_feeds():
    assert_upkeep(
        "2  .   .   .   WO2 .   FI5",
        "2  .   .   .   WO1 .   FI6",
    )


@pytest.mark.parametrize(
    "picture",
    [
        pytest.param("2  .   .   .   WO1 .   FI2", id="the giver keeps its last level"),
        pytest.param("2  .   .   .   FI3 .   WO3", id="the big circle does not give"),
        pytest.param("2  .   .   .   WO3 .   WO3", id="the same element is not fed"),
        pytest.param("2  .   .   .   WO3 .   fi3", id="an enemy is not fed"),
        pytest.param("2  .   .   .   wo3 .   FI3", id="an enemy does not give"),
        pytest.param("2  .   .   .   WO3 .   .  ", id="one dragon is not enough"),
    ],
)
def test_fusion_does_nothing_otherwise(picture):
    assert_upkeep(picture, picture)


def test_a_tower_grows_the_element_that_it_feeds_without_a_ceiling():
    assert_upkeep(
        "5  FI1 .   EA2 .   ME3 .   WA5 .   WO9",
        "5  FI2 .   EA3 .   ME4 .   WA6 .   WO10",
    )


def test_a_tower_grows_no_other_element():
    picture = "5  WO1 .   WO1 .   WO1 .   WO1 .   WA1"
    assert_upkeep(picture, picture)


@pytest.mark.parametrize("mover", Side)
def test_rebirth_and_fusion_work_only_for_their_own_side(mover):
    picture = """
        8  .   .   .   WO3 .   FI3 .   .
        7  .   WO3 .   .   .   .   .   WO3
        3  .   wo3 .   .   .   .   .   wo3
        2  .   .   .   wo3 .   fi3 .   .
    """
    assert_upkeep(picture, picture, mover)


def test_upkeep_touches_only_the_movers_dragons():
    before = """
        8  .   .   .   wo3 .   fi3 .   .
        7  .   wo3 .   .   .   .   .   me2
        5  fi1 .   EA1 .   .   .   .   .
        3  .   WO3 .   .   .   .   .   .
    """
    after = """
        8  .   .   .   wo2 .   fi4 .   .
        7  .   fi2 .   .   .   .   .   wa1
        5  fi2 .   EA1 .   .   .   .   .
        3  .   WO3 .   .   .   .   .   .
    """
    assert_upkeep(before, after, Side.NORTH)

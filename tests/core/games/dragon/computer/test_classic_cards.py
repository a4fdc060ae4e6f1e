"""Card steps. South is the computer; piles are (South's, North's)."""

import random
from dataclasses import replace

import pytest

from core.games.dragon.computer import Level, choose
from core.games.dragon.rules.state import Step
from tests.core.games.dragon.boards import cards, duel, play

every_level = pytest.mark.parametrize("level", Level)
PAIRS = "wood4 wood4 fire4 fire4 earth4 earth4 metal4 metal4"


def table(step, hand, piles=("", ""), picture="", **position):
    # Only their sizes show in South's view.
    hands = (hand, "water2 " * 9)
    return duel(picture, hands=hands, piles=piles, deck="water2 " * 40, step=step, **position)


def choice(level, state):
    return choose(state.view(state.mover), level, random.Random(1))


@every_level
def test_a_triple_is_summoned(level):
    state = table(Step.DISCARD, "fire3 fire3 fire3 wood1")
    assert choice(level, state).startswith("summon fire3 ")


@every_level
def test_with_no_gate_free_a_triple_is_kept(level):
    gates = "1 WO1 . WO1 . WO1 . WO1 . WO1"
    state = table(Step.DISCARD, "fire3 fire3 fire3 wood1", picture=gates)
    assert choice(level, state) == "discard wood1"


@every_level
def test_a_third_copy_is_claimed(level):
    state = table(Step.DRAW, f"{PAIRS} water1", ("", "fire4"), fresh_discard=True)
    assert choice(level, state) == "claim"


@every_level
def test_a_card_of_no_use_is_not_claimed(level):
    state = table(Step.DRAW, f"{PAIRS} water5", ("", "fire1"), fresh_discard=True)
    assert choice(level, state) == "draw"


@every_level
def test_a_refill_takes_a_whole_triple_from_the_pile(level):
    hand = "wood1 wood2 fire1 fire2 earth1 earth2"
    state = table(Step.REFILL, hand, ("", "metal5 water3 metal1 water3 water3 wood5"))
    while state.step is Step.REFILL:
        state = play(state, choice(level, state))
    assert state.hands[0][-3:] == cards("water3 water3 water3")


def test_master_breaks_a_pair_rather_than_hand_over_a_third_copy():
    state = table(Step.DISCARD, f"{PAIRS} water1", ("water1 water1", ""))
    # North has just summoned, and will refill three cards from the pile.
    state = replace(state, hands=(state.hands[0], state.hands[1][:6]))
    assert choice(Level.EASY, state) == "discard water1"
    assert choice(Level.MASTER, state) != "discard water1"


def test_master_gives_up_a_set_that_neither_side_can_finish():
    state = table(Step.DISCARD, f"{PAIRS} water3 water5", ("water5", "water5"))
    assert choice(Level.EASY, state) == "discard water3"
    assert choice(Level.MASTER, state) == "discard water5"


@pytest.mark.parametrize(("dragon", "lacking"), [("WO1", "earth3"), ("EA1", "wood3")])
def test_master_takes_the_element_that_it_lacks(dragon, lacking):
    state = table(
        Step.REFILL,
        "wood3 wood3 earth3 earth3 fire1 fire2 metal1 metal2",
        picture=f"1 {dragon}",
        round=60,
    )
    state = replace(state, piles=((), cards("wood3 earth3")))
    assert choice(Level.MASTER, state) == f"take {lacking}"


def test_master_does_not_claim_a_card_only_to_throw_it_back():
    state = table(Step.DRAW, f"{PAIRS} water5", ("water5", "fire2 fire2"), fresh_discard=True)
    assert choice(Level.MASTER, state) == "draw"


@pytest.mark.parametrize("level", [Level.NORMAL, Level.HARD])
def test_a_dragon_is_not_summoned_within_an_enemys_reach(level):
    state = table(Step.DISCARD, "fire3 fire3 fire3 wood1", picture="2 . wa4")
    assert choice(level, state) in {"summon fire3 g1", "summon fire3 i1"}

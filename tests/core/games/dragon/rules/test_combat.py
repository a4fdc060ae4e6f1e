from itertools import product

import pytest

from core.games.dragon.game import DRAGON
from core.games.protocol import IllegalMove
from tests.core.games.dragon.boards import board, duel, play

ELEMENTS = ["wood", "fire", "earth", "metal", "water"]
FEEDS = {"wood fire", "fire earth", "earth metal", "metal water", "water wood"}
BEATS = {"wood earth", "fire metal", "earth water", "metal wood", "water fire"}
# The rulebook's chart. Columns: the attacker is stronger, equal, weaker.
CHART = {
    "feeds": ("gains", "gains", "gains"),
    "beats": ("destroyed", "destroyed", "loses"),
    "is beaten": ("destroyed at a cost", None, None),
    "neither": ("destroyed", None, None),
}


def relation(attacker, target):
    if f"{attacker} {target}" in FEEDS:
        return "feeds"
    if f"{attacker} {target}" in BEATS:
        return "beats"
    return "is beaten" if f"{target} {attacker}" in BEATS else "neither"


@pytest.mark.parametrize(("attacker", "target"), list(product(ELEMENTS, repeat=2)))
def test_all_625_pairings_follow_the_chart(attacker, target):
    south, north = attacker[:2].upper(), target[:2]
    for a, t in product(range(1, 6), repeat=2):
        before = duel(f"4 {south}{a} {north}{t}")
        effect = CHART[relation(attacker, target)][0 if a > t else 1 if a == t else 2]
        assert ("a4xb4" in DRAGON.moves(before)) == bool(effect), (a, t)
        if effect is None:
            with pytest.raises(IllegalMove):
                play(before, "a4xb4")
            continue
        after = {
            "gains": f"4 {south}{a} {north}{t + a}",
            "loses": f"4 {south}{a} {north}{t - a}",
            "destroyed": f"4 . {south}{a}",
            "destroyed at a cost": f"4 . {south}{a - t}",
        }
        assert play(before, "a4xb4").arena == board(after[effect]), (a, t)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("4 WA3 fi3", "4 .   WA3"),
        ("4 WA1 wo1", "4 WA1 wo2"),
        ("4 EA3 me5", "4 EA3 me8"),
        ("4 EA4 wa5", "4 EA4 wa1"),
    ],
)
def test_the_originals_own_examples_hold(before, after):
    assert play(duel(before), "a4xb4").arena == board(after)

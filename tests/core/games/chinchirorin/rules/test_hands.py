from collections import Counter
from itertools import permutations, product

import pytest

from core.games.chinchirorin.rules.hands import hand_of_go, hand_of_throw

FACES = "123456"
THROWS = ["".join(dice) for dice in product(FACES, repeat=3)]


def rulebook():
    """Built from each hand to its throws, where the engine goes from a throw to its hand."""
    named = {"111": ("pinzoro", 1), "456": ("shigoro", 0), "123": ("hifumi", 0)}
    named |= {face * 3: ("zorome", int(face)) for face in "23456"}
    named |= {pair * 2 + odd: ("point", int(odd)) for pair, odd in permutations(FACES, 2)}
    return {"".join(order): hand for dice, hand in named.items() for order in permutations(dice)}


def test_all_216_throws_make_the_hand_that_the_rulebook_names():
    hands = rulebook()
    assert [hand_of_throw(throw) for throw in THROWS] == [hands.get(throw) for throw in THROWS]


def test_half_of_all_throws_decide_nothing():
    assert Counter(map(hand_of_throw, THROWS)) == {
        None: 108,
        ("shigoro", 0): 6,
        ("hifumi", 0): 6,
        ("pinzoro", 1): 1,
        **{("zorome", face): 1 for face in range(2, 7)},
        **{("point", face): 15 for face in range(1, 7)},
    }


@pytest.mark.parametrize(
    ("go", "hand"),
    [
        ("662", ("point", 2)),
        ("124 135 456", ("shigoro", 0)),
        ("124 135 246", ("menashi", 0)),
        ("spill", ("shonben", 0)),
        ("124 135 spill", ("shonben", 0)),
    ],
)
def test_the_last_throw_names_the_go(go, hand):
    assert hand_of_go(go.split()) == hand

"""Throws, and the hands that they make."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

# A throw is its dice in the order drawn, such as "251", or SPILL.
Throw = str
SPILL = "spill"
THROWS_IN_A_GO = 3


class Kind(StrEnum):
    PINZORO = "pinzoro"
    ZOROME = "zorome"
    SHIGORO = "shigoro"
    POINT = "point"
    HIFUMI = "hifumi"
    MENASHI = "menashi"
    SHONBEN = "shonben"


class Hand(NamedTuple):
    kind: Kind
    # The odd die of a point, or the face of a triple.
    face: int = 0


# Best first.
HANDS = (
    Hand(Kind.PINZORO, 1),
    *(Hand(Kind.ZOROME, face) for face in range(6, 1, -1)),
    Hand(Kind.SHIGORO),
    *(Hand(Kind.POINT, face) for face in range(6, 0, -1)),
    Hand(Kind.MENASHI),
    Hand(Kind.SHONBEN),
    Hand(Kind.HIFUMI),
)


def hand_of_throw(throw: Throw) -> Hand | None:
    """None when the throw decides nothing."""
    if throw == SPILL:
        return Hand(Kind.SHONBEN)
    low, middle, high = dice = sorted(map(int, throw))
    if low == high:
        return Hand(Kind.PINZORO if low == 1 else Kind.ZOROME, low)
    if middle in (low, high):
        return Hand(Kind.POINT, high if middle == low else low)
    if dice == [4, 5, 6]:
        return Hand(Kind.SHIGORO)
    if dice == [1, 2, 3]:
        return Hand(Kind.HIFUMI)
    return None


def hand_of_go(throws: Sequence[Throw]) -> Hand:
    return hand_of_throw(throws[-1]) or Hand(Kind.MENASHI)

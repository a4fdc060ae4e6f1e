"""The 9×9 arena: its squares, the dragons on them, and how far they walk."""

from collections.abc import Mapping
from enum import IntEnum
from typing import NamedTuple, TypeVar

from core.games.dragon.rules.elements import ELEMENTS, Element

T = TypeVar("T")
# A file and a rank, such as "c1".
Square = str
FILES = "abcdefghi"
RANKS = "123456789"
SQUARES = tuple(file + rank for file in FILES for rank in RANKS)


class Side(IntEnum):
    SOUTH = 0
    NORTH = 1

    @property
    def other(self) -> "Side":
        return Side.NORTH if self is Side.SOUTH else Side.SOUTH


def with_side(pair: tuple[T, T], side: Side, value: T) -> tuple[T, T]:
    return (value, pair[1]) if side is Side.SOUTH else (pair[0], value)


class Dragon(NamedTuple):
    side: Side
    element: Element
    level: int


Arena = Mapping[Square, Dragon]

TOWERS: Mapping[Square, Element] = dict(zip(("a5", "c5", "e5", "g5", "i5"), ELEMENTS, strict=True))
TOWER_OF: Mapping[Element, Square] = {element: tower for tower, element in TOWERS.items()}
# These four are indexed by side.
GATES = (("a1", "c1", "e1", "g1", "i1"), ("a9", "c9", "e9", "g9", "i9"))
REBIRTH = (("b3", "h3"), ("b7", "h7"))
SMALL_CIRCLE = ("d2", "d8")
BIG_CIRCLE = ("f2", "f8")


def coordinates(square: Square) -> tuple[int, int]:
    """File and rank, each from 0."""
    return FILES.index(square[0]), RANKS.index(square[1])


def distance(one: Square, other: Square) -> int:
    (file, rank), (other_file, other_rank) = coordinates(one), coordinates(other)
    return abs(file - other_file) + abs(rank - other_rank)


NEIGHBOURS = {
    square: tuple(other for other in SQUARES if distance(square, other) == 1) for square in SQUARES
}


def reach(arena: Arena, start: Square) -> list[Square]:
    """Where the last step of a dragon's walk can land, on an empty square or not."""
    seen = {start}
    edge = {start}
    for _ in range(arena[start].level):
        landed = {step for square in edge for step in NEIGHBOURS[square]} - seen
        seen |= landed
        edge = landed - arena.keys()
        if not edge:
            break
    return sorted(seen - {start})


def holder(arena: Arena, tower: Square) -> Side | None:
    dragon = arena.get(tower)
    return dragon.side if dragon and dragon.element is TOWERS[tower] else None


def total_level(arena: Arena, side: Side) -> int:
    return sum(dragon.level for dragon in arena.values() if dragon.side is side)


def free_gates(arena: Arena, side: Side) -> list[Square]:
    return [gate for gate in GATES[side] if gate not in arena]

"""The empty arena."""

from core.games.dragon.pictures.pieces import TONES, art
from core.games.dragon.rules.arena import (
    BIG_CIRCLE,
    FILES,
    GATES,
    RANKS,
    REBIRTH,
    SMALL_CIRCLE,
    SQUARES,
    TOWERS,
    Side,
    Square,
    coordinates,
)
from core.games.dragon.rules.elements import Element
from core.pictures.palette import BRASS, MIST, PETAL, PLUM, ROSE, SLATE, SLATE_DARK, STONE
from core.pictures.pen import Pen, Point

CELL = 96
SPAN = CELL * len(FILES)


def offset(square: Square) -> Point:
    """From the arena's top left corner to the square's centre. South is at the bottom."""
    file, rank = coordinates(square)
    return (file + 0.5) * CELL, SPAN - (rank + 0.5) * CELL


def mirrored(square: Square) -> Square:
    """Across the towers. The empty arena is the same both ways, so North can sit at the bottom."""
    return square[0] + RANKS[-int(square[1])]


def empty_arena(pen: Pen, near: Side = Side.SOUTH) -> None:
    """With its top left corner at the pen's origin, and the coordinates outside it."""
    pen.block(SPAN / 2, SPAN / 2, SPAN + 6, SPAN + 6, BRASS)
    for square in SQUARES:
        shade = SLATE if sum(coordinates(square)) % 2 else SLATE_DARK
        pen.block(*offset(square), CELL, CELL, shade)
    for square in GATES[0] + GATES[1]:
        gate(pen.at(*offset(square)))
    for square, draw in UPKEEP_SQUARES.items():
        draw(pen.at(*offset(square)))
    for square, element in TOWERS.items():
        tower(pen.at(*offset(square)), element)
    for file, rank in zip(FILES, RANKS, strict=True):
        x, y = offset(file + rank)
        pen.text(file, x, SPAN + 20, 32, MIST)
        pen.text(rank if near is Side.SOUTH else mirrored(file + rank)[1], -20, y, 32, MIST)


def gate(pen: Pen) -> None:
    pen.block(0, 0, CELL, CELL, STONE)
    pen.shape([(-36, -31), (-18, -27), (18, -27), (36, -31), (32, -19), (-32, -19)], MIST)
    pen.block(0, -7, 56, 6, MIST)
    pen.block(0, -14, 6, 12, MIST)
    for x in (-18, 18):
        pen.block(x, 5, 8, 52, MIST)


def rebirth(pen: Pen) -> None:
    pen.block(0, 0, CELL, CELL, ROSE)
    pen.sprite(art("rebirth"), 0, 0, 68, PETAL)


def small_circle(pen: Pen) -> None:
    pen.block(0, 0, CELL, CELL, PLUM)
    pen.ring(22, 5, PETAL)
    # It points to the big circle, which its dragon feeds.
    pen.shape([(28, -10), (42, 0), (28, 10)], PETAL)


def big_circle(pen: Pen) -> None:
    pen.block(0, 0, CELL, CELL, PLUM)
    pen.ring(38, 5, PETAL)
    pen.disc(0, 0, 17, PETAL)


def tower(pen: Pen, element: Element) -> None:
    tones = TONES[element]
    pen.block(0, 0, CELL, CELL, tones.fill)
    pen.sprite(art("tower"), -10, 6, 72, tones.on_fill)
    pen.sprite(art(element), 28, -28, 31, tones.on_fill)


UPKEEP_SQUARES = {
    **dict.fromkeys(REBIRTH[0] + REBIRTH[1], rebirth),
    **dict.fromkeys(SMALL_CIRCLE, small_circle),
    **dict.fromkeys(BIG_CIRCLE, big_circle),
}

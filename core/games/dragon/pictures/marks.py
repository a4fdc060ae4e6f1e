"""What is laid over the arena's squares: trails, frames, labels and badges."""

from core.games.dragon.pictures.pieces import TONES, art
from core.games.dragon.pictures.squares import CELL, UPKEEP_SQUARES
from core.games.dragon.rules.arena import TOWERS, Square
from core.pictures.palette import COBALT, GOLD, INK, IVORY, MINT, RED, Colour
from core.pictures.pen import Pen, polar


def outline(pen: Pen, colour: Colour) -> None:
    pen.frame(CELL, CELL, 8, 6, colour)


def held(pen: Pen) -> None:
    """A halo that shows all round the dragon which holds a tower."""
    pen.frame(CELL + 18, CELL + 18, 12, 11, INK)
    pen.frame(CELL + 14, CELL + 14, 10, 7, GOLD)


def chosen(pen: Pen) -> None:
    pen.box(0, 0, CELL + 34, CELL + 34, 18, INK)
    pen.box(0, 0, CELL + 30, CELL + 30, 16, MINT)


def covered(pen: Pen, square: Square) -> None:
    """A reminder of the special square that a dragon is standing on."""
    pen.box(0, 0, 40, 40, 5, IVORY)
    if element := TOWERS.get(square):
        pen.block(0, 0, 36, 36, TONES[element].fill)
        pen.sprite(art(element), 0, 1, 28, TONES[element].on_fill)
        pen.shape(
            [(0, -33), (14, -23), (28, -20), (22, -15), (-22, -15), (-28, -20), (-14, -23)], IVORY
        )
    else:
        UPKEEP_SQUARES[square](pen.at(0, 0, 36 / CELL))


def footprint(pen: Pen, colour: Colour) -> None:
    pen.disc(0, 0, 8.5, INK)
    pen.disc(0, 0, 6.5, colour)


def origin(pen: Pen, colour: Colour) -> None:
    pen.ring(20, 10, INK)
    pen.ring(18, 6, colour)


def arrowhead(pen: Pen, angle: int) -> None:
    turned = pen.at(0, 0, turn=angle)
    turned.shape([(18, 0), (-16, -20), (-9, 0), (-16, 20)], INK)
    turned.shape([(13, 0), (-11, -14), (-6, 0), (-11, 14)], IVORY)


def clash(pen: Pen) -> None:
    for colour, outer in ((IVORY, 27), (RED, 23)):
        pen.shape([polar(outer - 6 * (point % 2), 18 * point) for point in range(20)], colour)
    pen.sprite(art("attack"), 0, 0, 25, IVORY)


def resting(pen: Pen) -> None:
    pen.disc(0, 0, 21, IVORY)
    pen.disc(0, 0, 19, COBALT)
    pen.text("Z", -6, 2, 25, IVORY)
    pen.text("z", 9, -7, 19, IVORY)


def destination(pen: Pen) -> None:
    pen.box(0, 0, 64, 46, 14, INK)
    pen.box(0, 0, 60, 42, 12, MINT)


def target(pen: Pen, square: Square) -> None:
    pen.frame(CELL + 6, CELL + 6, 10, 9, IVORY)
    pen.frame(CELL + 2, CELL + 2, 8, 5, RED)
    pen.box(20, -31, 64, 40, 12, IVORY)
    pen.box(20, -31, 60, 36, 10, RED)
    pen.text(square, 20, -33, 32, IVORY)

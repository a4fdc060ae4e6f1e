"""Japanese dice, whose one-pip is large and red."""

from collections import deque

from core.pictures.palette import BONE, INK, IVORY, RED
from core.pictures.pen import Pen, Point, polar, rounded

SIZE = 100
DEPTH = 20
_PAIRS = (((-1, 1), (1, -1)), ((-1, -1), (1, 1)), ((-1, 0), (1, 0)))


def die(pen: Pen, face: int) -> None:
    """Seen from straight above. Face 0 is blank."""
    pen.box(0, 0, SIZE, SIZE, 20, IVORY)
    if face == 1:
        pen.disc(0, 0, 21, RED)
        return
    pips = [pip for pair in _PAIRS[: face // 2] for pip in pair] + [(0, 0)] * (face % 2)
    for x, y in pips:
        pen.disc(25 * x, 26 * y, 10, INK)


def thrown_die(pen: Pen, face: int, turn: float) -> None:
    """Lying at an angle, with its near sides showing."""
    for size, colour in ((SIZE + 6, INK), (SIZE, BONE)):
        pen.shape(_silhouette(size, turn), colour)
    die(pen.at(0, 0, turn=turn), face)


def _silhouette(size: float, turn: float) -> list[Point]:
    """The top face's outline, with its near half let down to the ground."""
    cos, sin = polar(1, turn)
    face = rounded(0, 0, size, size, size / 2 - 30)
    outline = deque((x * cos - y * sin, x * sin + y * cos) for x, y in face)
    outline.rotate(-outline.index(max(outline)))
    points, left = list(outline), outline.index(min(outline))
    return [(x, y + DEPTH) for x, y in points[: left + 1]] + points[left:] + points[:1]

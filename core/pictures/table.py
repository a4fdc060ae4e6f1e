"""A table of standings."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from PIL import Image

from core.numbers import signed
from core.pictures.canvas import Canvas
from core.pictures.lettering import drawable
from core.pictures.palette import (
    BRASS,
    DUSK,
    GAIN,
    GOLD,
    INK,
    IVORY,
    LOSS,
    MIST,
    NIGHT,
    Colour,
    indexed,
)
from core.pictures.pen import LEFT, RIGHT, Pen
from core.pictures.scenery import border

WIDTH, TOP, ROW_HEIGHT, BOTTOM = 1080, 200, 88, 44
# So that a short table is still a picture and not a strip.
FEWEST_ROWS = 3
MEDALS = {1: GOLD, 2: MIST, 3: BRASS}


class Row(NamedTuple):
    place: int
    name: str
    points: int


def draw_table(title: str, subtitle: str, rows: Sequence[Row], if_empty: str = "") -> bytes:
    canvas = Canvas(_background(len(rows)))
    canvas.write(drawable(title), (540, 76), 60, GOLD, NIGHT, 960)
    canvas.write(drawable(subtitle), (540, 148), 38, MIST, NIGHT, 960)
    if not rows:
        canvas.write(if_empty, (540, _middle(1)), 42, IVORY, NIGHT, 940)
    contested = any(row.points > 0 for row in rows)
    for number, row in enumerate(rows):
        y, ground = _middle(number), NIGHT if number % 2 else DUSK
        canvas.stamp((100, y), _place, row.place, contested, ground=ground)
        canvas.write(drawable(row.name), (170, y), 48, IVORY, ground, 560, LEFT)
        colour = GAIN if row.points > 0 else LOSS if row.points else MIST
        canvas.write(signed(row.points), (1010, y), 48, colour, ground, 260, RIGHT)
    return canvas.png()


def _middle(row: int) -> float:
    return TOP + ROW_HEIGHT * (row + 0.5)


@cache
def _background(rows: int) -> Image.Image:
    pen = Pen.on((WIDTH, TOP + ROW_HEIGHT * max(rows, FEWEST_ROWS) + BOTTOM), NIGHT)
    border(pen)
    for row in range(0, rows, 2):
        pen.box(540, _middle(row), 1000, ROW_HEIGHT, 14, DUSK)
    return indexed(pen.image)


def _place(pen: Pen, place: int, contested: bool) -> None:
    medal: Colour | None = MEDALS.get(place) if contested else None
    if medal:
        pen.disc(0, 0, 32, medal)
    pen.text(str(place), 0, -2, 42, INK if medal else MIST, 60)

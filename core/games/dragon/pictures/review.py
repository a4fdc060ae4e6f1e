"""A review: each side's chance through the duel, and the board at a turning point."""

from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO
from itertools import pairwise

from django.utils.translation import gettext
from PIL import Image

from core.games.dragon.pictures.board import board_canvas
from core.games.dragon.pictures.layout import BOARD_HEIGHT, PANEL_HEIGHT, WIDTH, centre
from core.games.dragon.pictures.pieces import crest, player_name
from core.games.dragon.pictures.squares import CELL
from core.games.dragon.rules.arena import Side
from core.games.dragon.rules.moves import MARCH
from core.games.dragon.rules.state import March, View
from core.games.reviewer import Chart, TurningPoint
from core.pictures.canvas import png
from core.pictures.palette import DUSK, GAIN, GOLD, INK, IVORY, MIST, NIGHT, RED, SLATE, Colour
from core.pictures.pen import LEFT, RIGHT, Pen, Point, heading

CHART_HEIGHT = 660
SIDE_MARGIN = 40
MARK_RADIUS = 27


def draw_chart(view: View, names: Sequence[str], chart: Chart) -> bytes:
    pen = Pen.on((WIDTH, CHART_HEIGHT), NIGHT)
    for side, y in ((Side.NORTH, 50), (Side.SOUTH, CHART_HEIGHT - 50)):
        crest(pen.at(SIDE_MARGIN + 27, y), side, 27)
        pen.text(player_name(view, names, side), SIDE_MARGIN + 68, y, 42, IVORY, 520, LEFT)
    pen.text(gettext("Chance of winning"), WIDTH - SIDE_MARGIN, 50, 34, MIST, 380, RIGHT)
    _plot(pen, view, chart, 104, CHART_HEIGHT - 104)
    return png(pen)


def draw_turning_point(
    view: View, names: Sequence[str], point: TurningPoint, chart: Chart, place: int
) -> bytes:
    # A trail would look like a third move.
    board = board_canvas(replace(view, last_march=None), names, None).png()
    pen = Pen(Image.open(BytesIO(board)).convert("RGB"))
    _mark_move(pen, point.played, RED, 11)
    _mark_move(pen, point.better, GAIN, 15)
    _plot(pen, view, chart, BOARD_HEIGHT + 32, PANEL_HEIGHT - 30, place)
    return png(pen)


def _mark_move(pen: Pen, move: str, colour: Colour, width: int) -> None:
    """A card has no place on the board, and is left to the caption."""
    if MARCH.fullmatch(move):
        march = March.parse(move)
        start, end = centre(march.start), centre(march.end)
        angle = heading(start, end)
        # From the dragon's edge, to leave its level in sight.
        tail = pen.at(*start, turn=angle).at(34, 0).origin
        pen.arrow(tail, pen.at(*end, turn=angle).at(7, 0).origin, width + 4, INK)
        pen.arrow(tail, end, width, colour)
    elif move.startswith("summon"):
        pen.at(*centre(move.split()[-1])).frame(CELL, CELL, 10, 9, colour)


def _plot(
    pen: Pen, view: View, chart: Chart, top: int, bottom: int, current: int | None = None
) -> None:
    """South's share is light and rises from the bottom, as on the board."""
    width, height = WIDTH - 2 * SIDE_MARGIN, bottom - top
    souths = [1 - chance if view.south else chance for chance in chart.chances]
    line: list[Point] = [
        (SIDE_MARGIN + width * at / (len(souths) - 1), bottom - height * chance)
        for at, chance in enumerate(souths)
    ]
    middle = WIDTH / 2, top + height / 2
    pen.block(*middle, width, height, DUSK)
    pen.shape([(SIDE_MARGIN, bottom), *line, (SIDE_MARGIN + width, bottom)], IVORY)
    pen.block(*middle, width, 2, SLATE)
    for start, end in pairwise(line):
        pen.line(start, end, 5, GOLD)
    # The current one last, so that no other covers it.
    for place in sorted(range(len(chart.marks)), key=lambda place: place == current):
        x, y = line[chart.marks[place]]
        if current in (None, place):
            pen.disc(x, y, MARK_RADIUS, INK)
            pen.disc(x, y, MARK_RADIUS - 3, RED)
            pen.text(str(place + 1), x, y, 34, IVORY)
        else:
            pen.disc(x, y, 10, RED)

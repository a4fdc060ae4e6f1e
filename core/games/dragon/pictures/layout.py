"""Where the parts of the board lie, and the background that never changes."""

from functools import cache

from PIL import Image

from core.games.dragon.pictures.squares import CELL, SPAN, empty_arena, mirrored, offset
from core.games.dragon.pictures.wheel import BEATS, FEEDS, wheel
from core.games.dragon.rules.arena import Side, Square
from core.pictures.palette import BRASS, DUSK, INK, NIGHT, indexed
from core.pictures.pen import Pen, Point

WIDTH = 1080
BOARD_HEIGHT = 1262
PANEL_HEIGHT = 1456
ARENA_LEFT, ARENA_TOP = 38, 180
# The middle of the column beside the arena, and the room in it.
MARGIN, MARGIN_WIDTH = 992, 160
WHEEL_Y = ARENA_TOP + SPAN // 2 - 8
FEEDS_Y, BEATS_Y = WHEEL_Y + 106, WHEEL_Y + 144
# Near side, then far side: the top of a player's name bar, which has their pile beneath it.
BAR_TOP = (1088, 0)
BAR_HEIGHT = 64
# The opponent's name and pile.
FAR_HEIGHT = BOARD_HEIGHT - BAR_TOP[0]
# Between the parts that change apart: name bars, piles, ranks and the hand.
CUTS = (
    BAR_HEIGHT,
    FAR_HEIGHT,
    *range(ARENA_TOP + CELL, ARENA_TOP + SPAN, CELL),
    BAR_TOP[0],
    BAR_TOP[0] + BAR_HEIGHT,
    BOARD_HEIGHT,
)


def centre(square: Square, near: Side = Side.SOUTH) -> Point:
    """`near` is the side at the bottom of the picture."""
    x, y = offset(square if near is Side.SOUTH else mirrored(square))
    return ARENA_LEFT + x, ARENA_TOP + y


@cache
def background(near: Side) -> Image.Image:
    """As tall as a panel. The board leaves out the foot, and so shares its strips."""
    pen = Pen.on((WIDTH, PANEL_HEIGHT), NIGHT)
    empty_arena(pen.at(ARENA_LEFT, ARENA_TOP), near)
    wheel(pen.at(MARGIN, WHEEL_Y), radius=65, node=22, line=4)
    for y, colour in ((FEEDS_Y, FEEDS), (BEATS_Y, BEATS)):
        pen.arrow((MARGIN - 76, y), (MARGIN - 46, y), 4, colour)
    for y in (WHEEL_Y - 104, BEATS_Y + 36):
        pen.block(MARGIN, y, MARGIN_WIDTH - 16, 2, DUSK)
    pen.block(WIDTH / 2, BOARD_HEIGHT + 150, WIDTH, 300, INK)
    pen.block(WIDTH / 2, BOARD_HEIGHT + 2, WIDTH, 4, BRASS)
    return indexed(pen.image)

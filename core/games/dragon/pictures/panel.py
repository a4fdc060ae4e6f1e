"""A player's own picture: the board from their side, with their hand."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from core.games.dragon.pictures.board import board_canvas
from core.games.dragon.pictures.layout import (
    BAR_HEIGHT,
    BAR_TOP,
    BOARD_HEIGHT,
    FAR_HEIGHT,
    PANEL_HEIGHT,
    WIDTH,
)
from core.games.dragon.pictures.pieces import CARD_HEIGHT, CARD_WIDTH, card_back, card_face
from core.games.dragon.rules.arena import Side, Square
from core.games.dragon.rules.cards import COPIES, Cards, in_order
from core.games.dragon.rules.state import View
from core.pictures.canvas import Canvas, png
from core.pictures.palette import GOLD, INK, MIST, NIGHT
from core.pictures.pen import Pen
from core.pictures.scenery import border, waves

HAND_Y = BOARD_HEIGHT + 94
# Copies touch; different cards stand apart, as far as there is room.
PITCH = CARD_WIDTH + 2
WIDEST_GAP = 26


def draw_panel(view: View, names: Sequence[str], selected: Square | None = None) -> bytes:
    """The owner's side is at the bottom. A phone shows the foot of a tall message, so the arena
    is kept low: name, pile and hand go above it, or with no hand only the name goes below.
    """
    near = Side.SOUTH if view.side is None else view.side
    canvas = board_canvas(view, names, selected, near)
    if not view.hand:
        return canvas.png(range(BAR_TOP[0] + BAR_HEIGHT))
    _hand(canvas, view.hand)
    arena, own = range(FAR_HEIGHT, BAR_TOP[0]), range(BAR_TOP[0], PANEL_HEIGHT)
    return canvas.png(range(FAR_HEIGHT), own, arena)


@cache
def draw_card_backs() -> bytes:
    """Stands in for a panel wherever it is not yet sure that only its owner will see it."""
    pen = Pen.on((WIDTH, PANEL_HEIGHT), NIGHT)
    waves(pen)
    for turn in range(-30, 31, 15):
        card_back(pen.at(WIDTH / 2, 1260, turn=turn).at(0, -570, 2.7))
    border(pen)
    return png(pen)


def _hand(canvas: Canvas, hand: Cards) -> None:
    copies = Counter(in_order(hand))
    gaps = len(copies) - 1
    gap = min(WIDEST_GAP, (WIDTH - 20 - PITCH * len(hand)) // max(1, gaps))
    left = (WIDTH - PITCH * len(hand) - gap * gaps) // 2
    under = HAND_Y + CARD_HEIGHT // 2 + 8
    for card, count in copies.items():
        right = left + PITCH * count
        if count == COPIES:
            top = HAND_Y - CARD_HEIGHT // 2 - 8
            canvas.block((left - 5, top, right + 5, under + 8), GOLD)
        elif count > 1:
            canvas.block((left + 4, under, right - 4, under + 8), MIST)
        for x in range(left + PITCH // 2, right, PITCH):
            canvas.stamp((x, HAND_Y), card_face, card, ground=INK)
        left = right + gap

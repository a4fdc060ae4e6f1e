"""A player's own picture: the board, with their hand beneath it."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from django.utils.translation import gettext

from core.games.dragon.arena import Square
from core.games.dragon.cards import COPIES, Cards, in_order
from core.games.dragon.state import View
from core.pictures.dragon.board import board_canvas
from core.pictures.dragon.layout import BOARD_HEIGHT, PANEL_HEIGHT, WIDTH
from core.pictures.dragon.pieces import CARD_HEIGHT, CARD_WIDTH, card_back, card_face
from core.pictures.drawing.canvas import Canvas, png
from core.pictures.drawing.palette import GOLD, INK, MIST, NIGHT
from core.pictures.drawing.pen import Pen
from core.pictures.drawing.scenery import border, waves

HAND_Y = BOARD_HEIGHT + 94
# Copies touch; different cards stand apart, as far as there is room.
PITCH = CARD_WIDTH + 2
WIDEST_GAP = 26


def draw_panel(view: View, names: Sequence[str], selected: Square | None = None) -> bytes:
    canvas = board_canvas(view, names, selected, PANEL_HEIGHT)
    if view.hand:
        _hand(canvas, view.hand)
    else:
        canvas.write(gettext("No cards in your hand"), (WIDTH / 2, HAND_Y), 40, MIST, INK, 1000)
    return canvas.png()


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

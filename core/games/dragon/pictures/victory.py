"""The Five Elements Dragon, summoned by an absolute victory."""

from collections.abc import Sequence

from django.utils.translation import gettext

from core.games.dragon.pictures.pieces import TONES, art, crest, emblem, piece, player_name, seal
from core.games.dragon.pictures.wheel import place
from core.games.dragon.rules.arena import TOWERS, Side
from core.games.dragon.rules.elements import ELEMENTS
from core.games.dragon.rules.state import View
from core.pictures.canvas import png
from core.pictures.palette import COBALT, GOLD, INK, IVORY, NIGHT
from core.pictures.pen import Pen, arc
from core.pictures.scenery import banner, border, rays


def draw_five_towers(view: View, names: Sequence[str]) -> bytes:
    if view.outcome is None or view.outcome.winner is None:
        raise ValueError("nobody has won this match")
    side = view.side_of(view.outcome.winner)
    pen = Pen.on((1080, 1200), NIGHT)
    rays(pen.at(540, 350), COBALT)
    for step, element in enumerate(ELEMENTS):
        # Each tower sends its light up to the Dragon.
        x = 140 + 200 * step
        pen.shape([(x - 44, 960), (x + 44, 960), (540, 330)], TONES[element].fill)
    pen.block(540, 1080, 1080, 240, INK)
    great_dragon(pen.at(540, 360))
    for step, (square, element) in enumerate(TOWERS.items()):
        x = 140 + 200 * step
        pen.sprite(art("tower"), x, 872, 190, TONES[element].on_dark)
        if view.rules.has_seals:
            seal(pen.at(x, 964, 2.2), element)
        elif dragon := view.arena.get(square):
            piece(pen.at(x, 964, 1.2), dragon)
    cry = gettext("Five seals!") if view.rules.has_seals else gettext("Five towers!")
    banner(pen.at(540, 700), cry, GOLD, INK, 760)
    _winner(pen.at(540, 1104), side, player_name(view, names, side))
    border(pen)
    return png(pen)


def great_dragon(pen: Pen) -> None:
    pen.disc(0, 0, 278, GOLD)
    for step, element in enumerate(ELEMENTS):
        pen.shape(
            [(0, 0), *arc(0, 0, 270, 270, 72 * step - 126, 72 * step - 54)], TONES[element].fill
        )
    pen.disc(0, 0, 244, GOLD)
    pen.disc(0, 0, 236, INK)
    pen.sprite(art("fire-dragon"), 0, -4, 340, GOLD)
    for element in ELEMENTS:
        seat = pen.at(*place(element, 266))
        seat.disc(0, 0, 56, GOLD)
        emblem(seat, element, 49)


def _winner(pen: Pen, side: Side, name: str) -> None:
    for x in (-450, 450):
        crest(pen.at(x, 0), side, 38)
    pen.text(name, 0, 0, 76, IVORY, 800)

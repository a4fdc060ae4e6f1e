"""Covers for lobbies, and illustrations for the rules."""

from functools import lru_cache

from django.utils.translation import gettext

from core.games.chinchirorin.game import CHINCHIRORIN
from core.games.dragon.arena import Dragon, Side
from core.games.dragon.cards import COPIES, Card
from core.games.dragon.elements import ELEMENTS, Element
from core.games.dragon.game import DRAGON
from core.pictures.chinchirorin.bowl import RIM, SIZE, bowl
from core.pictures.chinchirorin.pay_table import draw_pay_table
from core.pictures.dragon import squares
from core.pictures.dragon.combat_chart import draw_combat_chart
from core.pictures.dragon.names import element_name, side_name
from core.pictures.dragon.pieces import GLYPHS, card_face, crest, piece
from core.pictures.dragon.victory import great_dragon
from core.pictures.dragon.wheel import BEATS, FEEDS, place, wheel
from core.pictures.drawing.canvas import png
from core.pictures.drawing.palette import DUSK, GOLD, INK, IVORY, NIGHT, TONES
from core.pictures.drawing.pen import LEFT, Pen
from core.pictures.drawing.scenery import banner, border, page, waves

__all__ = [
    "draw_arena_guide",
    "draw_both_games",
    "draw_combat_chart",
    "draw_cover",
    "draw_pay_table",
    "draw_summoning",
    "draw_wheel",
]


def draw_cover(game: str) -> bytes:
    titles = {
        CHINCHIRORIN.name: gettext("Chinchirorin"),
        DRAGON.name: gettext("Five Elements Dragon"),
    }
    if game not in titles:
        raise ValueError(f"no game is called {game!r}")
    return _cover(game, titles[game])


@lru_cache(maxsize=8)
def _cover(game: str, title: str) -> bytes:
    pen = Pen.on(SIZE, NIGHT)
    waves(pen)
    border(pen)
    if game == CHINCHIRORIN.name:
        bowl(pen.at(*RIM), "415")
    else:
        great_dragon(pen.at(540, 316, 0.86))
        card_face(pen.at(160, 340, 1.9), Card(Element.WOOD, 3))
        card_face(pen.at(920, 340, 1.9), Card(Element.WATER, 5))
    banner(pen.at(540, 630), title, INK, GOLD, 900)
    return png(pen)


def draw_both_games() -> bytes:
    pen = page(gettext("How to play"), 680)
    bowl(pen.at(290, 300, 0.54), "456")
    great_dragon(pen.at(790, 350, 0.64))
    pen.text(gettext("Chinchirorin"), 290, 596, 44, IVORY, 460)
    pen.text(gettext("Five Elements Dragon"), 790, 596, 44, IVORY, 460)
    return png(pen)


def draw_wheel() -> bytes:
    pen = page(gettext("The five elements"), 1120)
    hub = pen.at(540, 590)
    wheel(hub, radius=350, node=108, line=11)
    for element in ELEMENTS:
        tones, node = TONES[element], hub.at(*place(element, 350))
        node.disc(0, 0, 106, tones.fill)
        node.sprite(element, -36, -26, 72, tones.on_fill)
        node.text(GLYPHS[element], 38, -26, 66, tones.on_fill)
        node.text(element_name(element), 0, 44, 44, tones.on_fill, 160)
    for x, word, colour in ((200, gettext("feeds"), FEEDS), (600, gettext("beats"), BEATS)):
        pen.arrow((x, 1046), (x + 110, 1046), 11, colour)
        pen.text(word, x + 130, 1042, 50, colour, 250, LEFT)
    return png(pen)


def draw_arena_guide() -> bytes:
    pen = page(gettext("The arena"), 1296)
    squares.empty_arena(pen.at(170, 124, 13 / 16))
    for side, y in ((Side.NORTH, 172), (Side.SOUTH, 750)):
        crest(pen.at(972, y), side, 34)
        pen.text(side_name(side), 972, y + 64, 36, IVORY, 150)
    legend = (
        (gettext("Tower"), gettext("Held by a dragon of its own element")),
        (gettext("Gate"), gettext("Your summoned dragons appear here")),
        (gettext("Rebirth"), gettext("Become the next element, one level lower")),
        (gettext("Fusion circles"), gettext("The small one gives levels to the big one it feeds")),
    )
    entries = [pen.at(130, 932 + 94 * row, 0.8) for row in range(len(legend))]
    squares.tower(entries[0], Element.WOOD)
    squares.gate(entries[1])
    squares.rebirth(entries[2])
    squares.small_circle(entries[3].at(-48, 0))
    squares.big_circle(entries[3].at(48, 0))
    for entry, (name, meaning) in zip(entries, legend, strict=True):
        entry.text(name, 120, -26, 48, GOLD, 1010, LEFT)
        entry.text(meaning, 120, 26, 42, IVORY, 1010, LEFT)
    return png(pen)


def draw_summoning() -> bytes:
    pen = page(gettext("Summoning"), 640)
    card = Card(Element.FIRE, 3)
    for copy in range(COPIES):
        card_face(pen.at(150 + 172 * copy, 320, 1.7), card)
    pen.arrow((604, 320), (716, 320), 14, GOLD)
    pen.box(872, 320, 272, 272, 20, DUSK)
    piece(pen.at(872, 316, 2.5), Dragon(Side.SOUTH, *card))
    pen.text(gettext("Three identical cards"), 322, 524, 42, IVORY, 530)
    pen.text(gettext("One dragon"), 872, 524, 42, IVORY, 330)
    return png(pen)

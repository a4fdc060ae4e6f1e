"""Illustrations for the rules."""

from django.utils.translation import gettext

from core.games.dragon.arena import Dragon, Side
from core.games.dragon.cards import COPIES, Card
from core.games.dragon.elements import ELEMENTS, Element
from core.pictures.dragon import squares
from core.pictures.dragon.pieces import GLYPHS, card_face, crest, piece
from core.pictures.dragon.tones import TONES
from core.pictures.dragon.wheel import BEATS, FEEDS, place, wheel
from core.pictures.drawing.canvas import png
from core.pictures.drawing.palette import DUSK, GOLD, IVORY
from core.pictures.drawing.pen import LEFT
from core.pictures.drawing.scenery import page
from core.wording.dragon import element_name, side_name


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

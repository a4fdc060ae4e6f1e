"""Illustrations for the rules."""

from django.utils.translation import gettext

from core.games.dragon.pictures import squares
from core.games.dragon.pictures.pieces import TONES, art, card_face, crest, piece, seal
from core.games.dragon.pictures.wheel import BEATS, FEEDS, place, wheel
from core.games.dragon.rules.arena import Dragon, Side
from core.games.dragon.rules.cards import COPIES, Card
from core.games.dragon.rules.elements import ELEMENTS, Element
from core.games.dragon.words import element_name, side_name
from core.pictures.canvas import png
from core.pictures.palette import DUSK, GOLD, IVORY, MIST
from core.pictures.pen import LEFT
from core.pictures.scenery import page


def draw_wheel() -> bytes:
    pen = page(gettext("The five elements"), 1120)
    hub = pen.at(540, 590)
    wheel(hub, radius=350, node=108, line=11)
    for element in ELEMENTS:
        tones, node = TONES[element], hub.at(*place(element, 350))
        node.disc(0, 0, 106, tones.fill)
        node.sprite(art(element), 0, -32, 90, tones.on_fill)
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
        (gettext("Tower"), gettext("Gives its seal to a dragon of its element")),
        (gettext("Gate"), gettext("Your dragons appear here, and are safe here")),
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


def draw_seals() -> bytes:
    pen = page(gettext("One dragon, two seals"), 760)
    wood, fire = Dragon(Side.SOUTH, Element.WOOD, 4), Dragon(Side.SOUTH, Element.FIRE, 3)
    squares.tower(pen.at(190, 290, 2.2), wood.element)
    squares.rebirth(pen.at(540, 290, 2.2))
    squares.tower(pen.at(890, 290, 2.2), fire.element)
    for x, dragon in ((190, wood), (540, fire), (890, fire)):
        piece(pen.at(x - 40, 390, 1.5), dragon)
    for x in (365, 715):
        pen.arrow((x - 46, 290), (x + 46, 290), 12, GOLD)
    for x, dragon in ((190, wood), (890, fire)):
        seal(pen.at(x, 570, 2.3), dragon.element)
        pen.text(gettext("Yours for good"), x, 676, 42, IVORY, 310)
    pen.text(gettext("Rebirth"), 540, 570, 46, IVORY, 310)
    return png(pen)


def draw_count() -> bytes:
    pen = page(gettext("The count"), 640)
    for side, y, won in ((Side.NORTH, 230, ELEMENTS[3:]), (Side.SOUTH, 400, ELEMENTS[:3])):
        crest(pen.at(110, y), side, 48)
        for step, element in enumerate(ELEMENTS):
            seal(pen.at(270 + 136 * step, y, 2.3), element, won=element in won)
        pen.text(str(len(won)), 970, y, 110, GOLD if side is Side.SOUTH else MIST)
    pen.text(gettext("More seals wins"), 540, 550, 50, IVORY, 960)
    return png(pen)


def draw_classic() -> bytes:
    pen = page(gettext("Classic rules"), 640)
    for x in (300, 780):
        squares.tower(pen.at(x, 300, 2.6), Element.FIRE)
    piece(pen.at(260, 380, 1.7), Dragon(Side.SOUTH, Element.FIRE, 3))
    pen.arrow((480, 300), (600, 300), 14, GOLD)
    pen.text(gettext("Held: it counts"), 300, 540, 44, IVORY, 440)
    pen.text(gettext("Left: it is lost"), 780, 540, 44, IVORY, 440)
    return png(pen)

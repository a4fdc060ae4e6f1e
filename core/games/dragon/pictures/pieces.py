"""Players' names as the board can draw them."""

from collections.abc import Sequence
from pathlib import Path

from core.games.dragon.rules.arena import Dragon, Side
from core.games.dragon.rules.cards import Card
from core.games.dragon.rules.elements import Element
from core.games.dragon.rules.state import Position
from core.games.dragon.words import side_name
from core.pictures.lettering import drawable
from core.pictures.palette import (
    BLUES,
    BRASS,
    BROWNS,
    COBALT,
    GOLD,
    GREENS,
    INK,
    IVORY,
    MIST,
    NIGHT,
    REDS,
    SLATE,
    YELLOWS,
    Colour,
)
from core.pictures.pen import Pen, Point

CARD_WIDTH, CARD_HEIGHT = 96, 152

TONES = {
    Element.WOOD: GREENS,
    Element.FIRE: REDS,
    Element.EARTH: BROWNS,
    Element.METAL: YELLOWS,
    Element.WATER: BLUES,
}


def art(name: str) -> Path:
    return Path(__file__).with_name("art") / f"{name}.png"


def player_name(position: Position, names: Sequence[str], side: Side) -> str:
    """As much of a name as the font can draw, or else the side's name."""
    name = drawable(names[position.seat_of(side)])
    return name if any(map(str.isalnum, name)) else side_name(side)


def token(pen: Pen, side: Side, radius: float) -> None:
    """South is a light disc, North a dark square with its corners cut."""
    if side is Side.SOUTH:
        pen.disc(0, 0, radius, INK)
        pen.disc(0, 0, radius - 2.5, IVORY)
    else:
        pen.shape(_cut_square(radius - 1), MIST)
        pen.shape(_cut_square(radius - 3), INK)


def crest(pen: Pen, side: Side, radius: float) -> None:
    """A side's token on its own, which left blank would look like a missing letter."""
    token(pen, side, radius)
    pen.sprite(art("water-dragon"), 0, 0, radius * 1.3, INK if side is Side.SOUTH else MIST)


def piece(pen: Pen, dragon: Dragon) -> None:
    tones = TONES[dragon.element]
    token(pen, dragon.side, 45)
    colour = tones.on_light if dragon.side is Side.SOUTH else tones.on_dark
    pen.sprite(art(f"{dragon.element}-dragon"), 0, -12, 54, colour)
    level = str(dragon.level)
    width, glyph, digits = {1: (70, 29, 38), 2: (82, 28, 36)}.get(len(level), (92, 25, 32))
    pen.box(0, 28, width + 4, 40, 11, INK)
    pen.box(0, 28, width, 36, 9, tones.fill)
    pen.sprite(art(dragon.element), 5 + (glyph - width) / 2, 28, glyph - 2, tones.on_fill)
    pen.text(level, glyph / 2 + 1, 28, digits, tones.on_fill, width - glyph - 8)


def emblem(pen: Pen, element: Element, radius: float) -> None:
    tones = TONES[element]
    pen.disc(0, 0, radius, tones.fill)
    pen.sprite(art(element), 0, 0, radius * 1.3, tones.on_fill)


def seal(pen: Pen, element: Element, won: bool = True) -> None:
    """One still to be won shows as an empty place, so that a player sees which they lack."""
    pen.box(0, 0, 50, 50, 14, INK)
    if won:
        pen.box(0, 0, 46, 46, 12, GOLD)
        pen.box(0, 0, 39, 39, 9, TONES[element].fill)
    pen.sprite(art(element), 0, 0, 29, TONES[element].on_fill if won else SLATE)


def card_face(pen: Pen, card: Card) -> None:
    tones = TONES[card.element]
    pen.box(0, 0, CARD_WIDTH + 4, CARD_HEIGHT + 4, 12, INK)
    pen.box(0, 0, CARD_WIDTH, CARD_HEIGHT, 10, tones.fill)
    pen.box(0, 24, CARD_WIDTH - 10, 94, 6, IVORY)
    pen.sprite(art(card.element), -20, -49, 36, tones.on_fill)
    pen.text(str(card.level), 24, -49, 48, tones.on_fill)
    pen.sprite(art(f"{card.element}-dragon"), 0, 24, 78, tones.on_light)


def card_back(pen: Pen) -> None:
    _blank_card(pen)
    pen.disc(0, 0, 34, GOLD)
    pen.disc(0, 0, 32, NIGHT)
    pen.sprite(art("water-dragon"), 0, 0, 46, GOLD)


def deck(pen: Pen) -> None:
    """The top card is left blank, for the count."""
    for offset in (8, 0):
        _blank_card(pen.at(offset - 4, offset - 4, 0.86))


def small_card(pen: Pen, card: Card, width: int) -> None:
    tones = TONES[card.element]
    pen.box(0, 0, width, 76, 6, tones.fill)
    pen.sprite(art(card.element), 0, -19, 28, tones.on_fill)
    pen.text(str(card.level), 0, 18, 38, tones.on_fill)


def hand_symbol(pen: Pen, colour: Colour, ground: Colour) -> None:
    for turn in (-20, 14):
        leaning = pen.at(turn / 3, 20, turn=turn)
        leaning.box(0, -20, 30, 42, 6, ground)
        leaning.box(0, -20, 24, 36, 4, colour)


def _blank_card(pen: Pen) -> None:
    pen.box(0, 0, CARD_WIDTH + 4, CARD_HEIGHT + 4, 12, INK)
    pen.box(0, 0, CARD_WIDTH, CARD_HEIGHT, 10, GOLD)
    pen.box(0, 0, CARD_WIDTH - 8, CARD_HEIGHT - 8, 7, COBALT)
    pen.frame(CARD_WIDTH - 16, CARD_HEIGHT - 16, 4, 1.5, BRASS)
    for y in (-52, 52):
        for x, size in ((-17, 4), (0, 8), (17, 4)):
            pen.shape([(x - size, y), (x, y - size), (x + size, y), (x, y + size)], GOLD)


def _cut_square(half: float) -> list[Point]:
    edge = half * 0.62
    right = [(edge, -half), (half, -edge), (half, edge), (edge, half)]
    return right + [(-x, -y) for x, y in right]

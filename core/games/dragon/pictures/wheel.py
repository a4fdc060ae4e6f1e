"""Which element feeds which, round the rim, and which beats which, across the middle."""

from core.games.dragon.pictures.pieces import TONES, emblem
from core.games.dragon.rules.elements import ELEMENTS, Element
from core.pictures.palette import IVORY
from core.pictures.pen import Pen, Point, heading, polar

FEEDS = IVORY
BEATS = TONES[Element.FIRE].on_dark


def place(element: Element, radius: float) -> Point:
    return polar(radius, 72 * ELEMENTS.index(element) - 90)


def wheel(pen: Pen, radius: float, node: float, line: float) -> None:
    for element in ELEMENTS:
        start = place(element, radius)
        for other, colour in ((element.feeds, FEEDS), (element.beats, BEATS)):
            end = place(other, radius)
            dx, dy = polar(node + line / 2, heading(start, end))
            pen.arrow((start[0] + dx, start[1] + dy), (end[0] - dx, end[1] - dy), line, colour)
    for element in ELEMENTS:
        emblem(pen.at(*place(element, radius)), element, node)

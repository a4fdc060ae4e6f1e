"""The translated words that pictures and captions share."""

from collections.abc import Sequence

from django.utils.translation import gettext, pgettext

from core.games.dragon.arena import Side
from core.games.dragon.elements import Element
from core.games.dragon.state import Position
from core.pictures.drawing.lettering import drawable


def element_name(element: Element) -> str:
    return {
        Element.WOOD: pgettext("element", "Wood"),
        Element.FIRE: pgettext("element", "Fire"),
        Element.EARTH: pgettext("element", "Earth"),
        Element.METAL: pgettext("element", "Metal"),
        Element.WATER: pgettext("element", "Water"),
    }[element]


def side_name(side: Side) -> str:
    return gettext("South") if side is Side.SOUTH else gettext("North")


def player_name(position: Position, names: Sequence[str], side: Side) -> str:
    """As much of a name as the font can draw, or else the side's name."""
    name = drawable(names[position.seat_of(side)])
    return name if any(map(str.isalnum, name)) else side_name(side)

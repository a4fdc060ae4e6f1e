"""The translated words that pictures and captions share."""

from collections.abc import Sequence

from django.utils.translation import gettext, pgettext

from core.games.chinchirorin.hands import Hand, Kind
from core.games.dragon.arena import Side
from core.games.dragon.elements import Element
from core.games.dragon.state import Position
from core.pictures.lettering import drawable


def hand_name(hand: Hand) -> str:
    return {
        Kind.PINZORO: gettext("Pinzoro"),
        Kind.ZOROME: gettext("Triple %(face)ds") % {"face": hand.face},
        Kind.SHIGORO: gettext("Shigoro"),
        Kind.POINT: gettext("Point %(face)d") % {"face": hand.face},
        Kind.HIFUMI: gettext("Hifumi"),
        Kind.MENASHI: gettext("Menashi"),
        Kind.SHONBEN: gettext("Shonben"),
    }[hand.kind]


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

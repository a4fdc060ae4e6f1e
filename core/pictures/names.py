"""The translated words that pictures and captions share."""

from django.utils.translation import gettext, pgettext

from core.games.chinchirorin.hands import Hand, Kind
from core.games.dragon.arena import Side
from core.games.dragon.elements import Element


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

"""What a walk or an attack would achieve, and how much that matters."""

from enum import IntEnum
from typing import NamedTuple

from django.utils.translation import gettext

from bot.games.dragon.chat.words import ELEMENT_ICONS, effect, icon
from core.games.dragon.rules.arena import BIG_CIRCLE, SMALL_CIRCLE, TOWERS, Dragon
from core.games.dragon.rules.combat import blow
from core.games.dragon.rules.state import March, View
from core.games.dragon.rules.upkeep import upkeep


class Worth(IntEnum):
    """In the order that a panel offers them."""

    CAPTURE = 0
    KILL = 1
    GROW = 2
    REBIRTH = 3
    FUSION = 4
    WEAR_DOWN = 5
    # A rebirth that gives up the element of a tower still to be captured.
    EARLY_REBIRTH = 6
    FEED = 7
    PLAIN = 8


class Effect(NamedTuple):
    worth: Worth
    words: str = ""


def effect_of(view: View, march: March) -> Effect:
    dragon, target = view.arena[march.start], view.arena.get(march.end)
    capture = _capture(view, march, dragon)
    if not (target and (struck := blow(dragon, target))):
        return Effect(Worth.CAPTURE, capture) if capture else _next_upkeep(view, march)
    words = effect(dragon, target, struck)
    if struck.target:
        return Effect(Worth.FEED if struck.target > target.level else Worth.WEAR_DOWN, words)
    return Effect(Worth.CAPTURE, f"{words} · {capture}") if capture else Effect(Worth.KILL, words)


def march_label(view: View, march: March, in_full: bool = False) -> str:
    """The starting square is named `in_full`, or when the dragon has a twin."""
    dragon = view.arena[march.start]
    twins = sum(other == dragon for other in view.arena.values()) > 1
    who = f"{icon(dragon)} {march.start}" if in_full or twins else icon(dragon)
    way = " ⚔️ " if march.attack else "→"
    return f"{who}{way}{march.end} {effect_of(view, march).words}".strip()


def _capture(view: View, march: March, dragon: Dragon) -> str:
    owned = view.towers(dragon.side)
    if TOWERS.get(march.end) is not dragon.element or dragon.element in owned:
        return ""
    if len(owned) == len(TOWERS) - 1:
        return gettext("🏆 wins!")
    if view.rules.has_seals:
        return gettext("🏅 seal")
    return gettext("hold %(element)s tower") % {"element": ELEMENT_ICONS[dragon.element]}


def _next_upkeep(view: View, march: March) -> Effect:
    arena = dict(view.arena)
    dragon = arena[march.end] = arena.pop(march.start)
    on_circle = march.end in (SMALL_CIRCLE[dragon.side], BIG_CIRCLE[dragon.side])
    for change in upkeep(arena, dragon.side, view.settings):
        facts = {"dragon": icon(change.dragon)}
        if change.kind == "fused" and on_circle:
            return Effect(Worth.FUSION, gettext("fusion: %(dragon)s") % facts)
        if change.kind == "grew" and change.square == march.end:
            return Effect(Worth.GROW, gettext("grow: %(dragon)s") % facts)
        if change.kind == "reborn" and change.square == march.end:
            early = dragon.element not in view.towers(dragon.side)
            worth = Worth.EARLY_REBIRTH if early else Worth.REBIRTH
            return Effect(worth, gettext("rebirth: %(dragon)s") % facts)
    return Effect(Worth.PLAIN)

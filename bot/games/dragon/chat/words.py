"""Cards, dragons, squares and moves in words."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext

from bot.ui.text import fill, joined, tagged
from core.games.dragon.rules.arena import (
    BIG_CIRCLE,
    FILES,
    RANKS,
    REBIRTH,
    SMALL_CIRCLE,
    TOWERS,
    Arena,
    Dragon,
    Side,
    Square,
    reach,
)
from core.games.dragon.rules.cards import CARDS, COPIES, Card, Cards, in_order
from core.games.dragon.rules.combat import blow
from core.games.dragon.rules.elements import ELEMENTS, Element
from core.games.dragon.rules.state import March, View
from core.games.dragon.words import EVENTS
from core.games.protocol import Event

ELEMENT_ICONS = dict(zip(ELEMENTS, ("🌳", "🔥", "⛰", "🪙", "💧"), strict=True))
# The selector asks for the emoji, where a font also has small plain circles.
SIDE_ICONS = ("⚪\ufe0f", "⚫\ufe0f")


def icon(thing: Card | Dragon) -> str:
    return f"{ELEMENT_ICONS[thing.element]}{thing.level}"


def _written(pair: Sequence[Any]) -> Card:
    return Card(Element(pair[0]), pair[1])


def cards_text(cards: Cards) -> str:
    counted = Counter(in_order(cards)).items()
    return "  ".join(icon(card) + (f"×{n}" if n > 1 else "") for card, n in counted) or "—"


def effect(attacker: Card | Dragon, target: Card | Dragon, after: Sequence[int]) -> str:
    """What an attack does, given both levels after it."""
    if after[1] > target.level:
        template = gettext("%(target)s grows to %(level)d")
    elif after[1]:
        template = gettext("%(target)s shrinks to %(level)d")
    elif after[0] < attacker.level:
        template = gettext("destroys %(target)s, drops to %(own)d")
    else:
        template = gettext("destroys %(target)s")
    return template % {"target": icon(target), "level": after[1], "own": after[0]}


def landmark(square: Square, dragon: Dragon) -> str:
    """What a square would be to this dragon; empty for a plain one."""
    if element := TOWERS.get(square):
        if dragon.element is element:
            template = gettext("hold %(element)s tower")
        elif dragon.element is element.feeds:
            template = gettext("grow: %(element)s tower")
        else:
            template = gettext("%(element)s tower")
        return template % {"element": ELEMENT_ICONS[element]}
    if square in REBIRTH[dragon.side]:
        return gettext("rebirth")
    return {
        SMALL_CIRCLE[dragon.side]: gettext("small circle"),
        BIG_CIRCLE[dragon.side]: gettext("big circle"),
    }.get(square, "")


def destination(arena: Arena, march: March) -> str:
    dragon, target = arena[march.start], arena.get(march.end)
    if target and (after := blow(dragon, target)):
        tower = TOWERS.get(march.end)
        where = gettext("%(element)s tower") % {"element": ELEMENT_ICONS[tower]} if tower else ""
        return f"⚔️ {march.end}{f' {where}' * bool(where)}: {effect(dragon, target, after)}"
    return f"{march.end} {landmark(march.end, dragon)}".strip()


def completes_triple(view: View, move: str) -> bool:
    match move.split():
        case ["claim"]:
            return view.hand.count(view.claimable) == COPIES - 1
        case ["take" | "call", card]:
            return view.hand.count(CARDS[card]) == COPIES - 1
    return False


def move_text(view: View, move: str) -> str:
    """A move that is open to the viewer, as a button or a hint puts it."""
    match move.split():
        case ["take", card]:
            return gettext("Take %(card)s") % {"card": icon(CARDS[card])}
        case ["draw"]:
            return gettext("🎴 Draw")
        case ["claim"] if view.claimable and completes_triple(view, move):
            return gettext("✨ Claim %(card)s: three alike!") % {"card": icon(view.claimable)}
        case ["claim"]:
            return gettext("✋ Claim %(card)s") % {"card": icon(view.piles[view.mover.other][-1])}
        case ["call", card]:
            return gettext("✨ Call %(card)s: three alike!") % {"card": icon(CARDS[card])}
        case ["summon", card, gate]:
            return gettext("🐉 Summon %(card)s at %(gate)s") % {
                "card": icon(CARDS[card]),
                "gate": gate,
            }
        case ["discard", card]:
            return gettext("Discard %(card)s") % {"card": icon(CARDS[card])}
        case ["pass"]:
            return gettext("⏭ Pass")
    march = March.parse(move)
    return f"{icon(view.arena[march.start])} {march.start} → {destination(view.arena, march)}"


def deed(event: Event) -> str:
    """One event, as a clause after its player's name. Empty if not worth telling."""
    telling = EVENTS.get(event["kind"])
    if not (telling and telling.clause):
        return ""
    facts = dict(event)
    if "dragon" in event:
        facts["dragon"] = icon(_written(event["dragon"]))
    if "card" in event:
        facts["card"] = icon(CARDS[event["card"]])
    if "element" in event:
        facts["element"] = ELEMENT_ICONS[Element(event["element"])]
    if "blow" in event:
        facts["effect"] = effect(
            _written(event["dragon"]), _written(event["target"]), event["blow"]
        )
    return gettext(telling.clause) % facts


def board_in_words(view: View) -> str:
    """For chats that forbid photos. Letters keep the columns straight, as emoji would not."""
    letters = dict(zip(ELEMENTS, "TFEMW", strict=True))

    def cell(square: Square) -> str:
        if dragon := view.arena.get(square):
            letter = letters[dragon.element]
            return f"{letter.lower() if dragon.side else letter}{dragon.level}"
        if square in TOWERS:
            return f"#{letters[TOWERS[square]]}"
        special = dict.fromkeys(REBIRTH[0] + REBIRTH[1], "*")
        special |= dict.fromkeys(SMALL_CIRCLE, "o") | dict.fromkeys(BIG_CIRCLE, "O")
        return special.get(square, ".")

    ranks = [f"{rank} " + "".join(f"{cell(f + rank):3}" for f in FILES) for rank in RANKS[::-1]]
    legend = gettext(
        "%(letters)s. Capitals are ⚪, small letters ⚫. # tower, * rebirth, o O fusion circles."
    )
    return joined(
        [
            tagged("pre", "\n".join([*ranks, "  " + "  ".join(FILES)])),
            fill(legend, letters=" ".join(letters[e] + ELEMENT_ICONS[e] for e in ELEMENTS)),
            seals_line(view) if view.rules.has_seals else "",
            *(
                fill(gettext("%(side)s discards: %(cards)s"), side=mark, cards=cards_text(pile))
                for mark, pile in zip(SIDE_ICONS, view.piles, strict=True)
            ),
        ]
    )


def seals_line(view: View) -> str:
    def seals(side: Side) -> str:
        return "".join(ELEMENT_ICONS[each] for each in ELEMENTS if each in view.seals[side]) or "—"

    both = " · ".join(f"{SIDE_ICONS[side]} {seals(side)}" for side in Side)
    return gettext("Seals: %(seals)s") % {"seals": both}


def side_icon(view: View, seat: int) -> str:
    return SIDE_ICONS[view.side_of(seat)]


def why_not(view: View, march: March) -> str:
    """Why the mover cannot make this walk or attack; empty if they can."""
    dragon, target = view.arena.get(march.start), view.arena.get(march.end)
    if dragon is None or dragon.side is not view.mover:
        template = gettext("You have no dragon on %(start)s.")
    elif march.start in view.resting:
        template = gettext("The dragon on %(start)s was just summoned, and must wait a turn.")
    elif march.end not in reach(view.arena, march.start):
        template = gettext(
            "The dragon on %(start)s cannot reach %(end)s: it walks as many steps "
            "as its level, through empty squares."
        )
    elif target and target.side is dragon.side:
        template = gettext("Your own dragon stands on %(end)s.")
    elif target and view.rules.shelters(march.end, target):
        template = gettext("The dragon on %(end)s stands on its own gate, and cannot be attacked.")
    elif target and not blow(dragon, target):
        template = gettext("An attack on %(end)s would have no effect, so it is no move.")
    else:
        return ""
    return template % march._asdict()

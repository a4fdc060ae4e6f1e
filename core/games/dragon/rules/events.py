"""What a move tells everyone.

Events, each with the `seat` that it is about. A dragon is written [element, level].
`reborn`, `gave`, `fused`, `grew`, `summoned` (square, dragon); `took`, `drew`, `claimed`, `passed`;
`discarded` (card); `walked` (start, end, dragon); `attacked` (start, end, dragon, target, blow).
`called` (card, pile: the seat that had discarded it); `sealed` (square, element, seals: how many
the side now has). None names a card that came from the deck.
"""

from typing import Any

from core.games.dragon.rules.arena import Dragon
from core.games.dragon.rules.state import Duel
from core.games.protocol import Event

Told = tuple[Duel, list[Event]]


def event(duel: Duel, kind: str, **facts: Any) -> Event:
    return {"kind": kind, "seat": duel.seat_of(duel.mover), **facts}


def written(dragon: Dragon) -> list[str | int]:
    return [dragon.element.value, dragon.level]

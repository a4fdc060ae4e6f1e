"""The legal moves of the player on turn, worked out from their own view."""

import re
from collections import Counter

from core.games.dragon.arena import Arena, Square, free_gates, reach
from core.games.dragon.cards import CARDS, COPIES, in_order
from core.games.dragon.combat import blow
from core.games.dragon.state import March, Position, Step, View

DRAW = "draw"
CLAIM = "claim"
PASS = "pass"
RESIGN = "resign"
FORFEIT = "forfeit"

_CARD = f"(?:{'|'.join(CARDS)})"
_SQUARE = "[a-i][1-9]"
MARCH = re.compile(f"{_SQUARE}[-x]{_SQUARE}")
NOTATION = re.compile(
    f"(?:take|discard) {_CARD}|summon {_CARD} {_SQUARE}|{MARCH.pattern}"
    f"|{DRAW}|{CLAIM}|{PASS}|{RESIGN}|{FORFEIT}"
)


def legal_moves(view: View) -> list[str]:
    """The arena step needs no hand, so the public view will do for it."""
    if view.outcome:
        return []
    match view.step:
        case Step.REFILL:
            return [f"take {card}" for card in in_order(set(view.piles[view.mover.other]))]
        case Step.DRAW:
            return [DRAW] * bool(view.deck_size) + [CLAIM] * bool(view.claimable)
        case Step.DISCARD:
            copies = Counter(view.hand)
            gates = free_gates(view.arena, view.mover)
            triples = [card for card in copies if copies[card] == COPIES]
            summons = [f"summon {card} {gate}" for card in triples for gate in gates]
            return summons + [f"discard {card}" for card in copies]
        case Step.ARENA:
            return [str(m) for square in ready(view) for m in marches(view.arena, square)] + [PASS]


def ready(position: Position) -> list[Square]:
    """The mover's dragons that need not wait."""
    return sorted(
        square
        for square, dragon in position.arena.items()
        if dragon.side is position.mover and square not in position.resting
    )


def marches(arena: Arena, start: Square) -> list[March]:
    dragon = arena[start]
    return [
        March(start, end, attack=end in arena)
        for end in reach(arena, start)
        if end not in arena or (arena[end].side is not dragon.side and blow(dragon, arena[end]))
    ]

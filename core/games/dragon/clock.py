"""Sensible play for someone whose clock has run out: keep the cards going, risk no dragon."""

from core.games.dragon.arena import TOWERS, distance, free_gates
from core.games.dragon.cards import COPIES, Card
from core.games.dragon.moves import CLAIM, DRAW, PASS
from core.games.dragon.state import Step, View

_TOWER_OF = {element: square for square, element in TOWERS.items()}


def clock_move(view: View) -> str:
    def use(card: Card) -> tuple[int, int]:
        return view.hand.count(card), card.level

    match view.step:
        case Step.REFILL:
            return f"take {max(view.piles[view.mover.other], key=use)}"
        case Step.DRAW:
            if view.callable:
                return f"call {max(view.callable, key=use)}"
            return DRAW if view.deck_size else CLAIM
        case Step.DISCARD:
            best = max(view.hand, key=use)
            gates = free_gates(view.arena, view.mover)
            if gates and view.hand.count(best) == COPIES:
                gate = min(gates, key=lambda gate: distance(gate, _TOWER_OF[best.element]))
                return f"summon {best} {gate}"
            return f"discard {min(view.hand, key=use)}"
        case Step.ARENA:
            return PASS

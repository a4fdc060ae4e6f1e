"""The moves of a duel: how they are spelt, which are legal, and which the clock plays."""

import re

from core.games.dragon.rules.arena import TOWER_OF, Arena, Square, distance, free_gates, reach
from core.games.dragon.rules.cards import CARDS, COPIES, Card, in_order, written_names
from core.games.dragon.rules.combat import blow
from core.games.dragon.rules.rulesets import CLASSIC, RuleSet
from core.games.dragon.rules.state import March, Position, Step, View

DRAW = "draw"
CLAIM = "claim"
PASS = "pass"
RESIGN = "resign"
FORFEIT = "forfeit"

_CARD = f"(?:{'|'.join(CARDS)})"
_SQUARE = "[a-i][1-9]"
MARCH = re.compile(f"{_SQUARE}[-x]{_SQUARE}")
NOTATION = re.compile(
    f"(?:take|call|discard) {_CARD}|summon {_CARD} {_SQUARE}|{MARCH.pattern}"
    f"|{DRAW}|{CLAIM}|{PASS}|{RESIGN}|{FORFEIT}"
)


def clock_move(view: View) -> str:
    """For someone whose clock has run out: it keeps the cards going, and risks no dragon."""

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
                gate = min(gates, key=lambda gate: distance(gate, TOWER_OF[best.element]))
                return f"summon {best} {gate}"
            return f"discard {min(view.hand, key=use)}"
        case Step.ARENA:
            return PASS


def legal_moves(view: View) -> list[str]:
    """The arena step needs no hand, so the public view will do for it."""
    if view.outcome:
        return []
    match view.step:
        case Step.REFILL:
            return [f"take {card}" for card in in_order(set(view.piles[view.mover.other]))]
        case Step.DRAW:
            calls = [f"call {card}" for card in view.callable]
            return [DRAW] * bool(view.deck_size) + [CLAIM] * bool(view.claimable) + calls
        case Step.DISCARD:
            hand = written_names(view.hand)
            cards = dict.fromkeys(hand)
            return [
                f"summon {card} {gate}"
                for card in cards
                if hand.count(card) == COPIES
                for gate in free_gates(view.arena, view.mover)
            ] + [f"discard {card}" for card in cards]
        case Step.ARENA:
            return [str(march) for march in legal_marches(view)] + [PASS]


def ready(position: Position) -> list[Square]:
    """The mover's dragons that need not wait."""
    return sorted(
        square
        for square, dragon in position.arena.items()
        if dragon.side is position.mover and square not in position.resting
    )


def can_march(position: Position) -> bool:
    return any(marches(position.arena, square, position.rules) for square in ready(position))


def legal_marches(position: Position) -> list[March]:
    """Every walk and attack open to the mover in the arena step."""
    arena, rules = position.arena, position.rules
    return [march for square in ready(position) for march in marches(arena, square, rules)]


def marches(arena: Arena, start: Square, rules: RuleSet = CLASSIC) -> list[March]:
    dragon = arena[start]

    def can_attack(square: Square) -> bool:
        target = arena[square]
        exposed = target.side is not dragon.side and not rules.shelters(square, target)
        return exposed and blow(dragon, target) is not None

    return [
        March(start, end, attack=end in arena)
        for end in reach(arena, start)
        if end not in arena or can_attack(end)
    ]

"""Dull plans, to find out whether one of them breaks the classic rules.

Each is given its best chance. It plays the cards as hard does, picks among the moves of its plan
with hard's judgement, and drops the plan in the last rounds to take what towers it can.
"""

import random
from collections.abc import Callable, Sequence

from core.games.dragon.arena import GATES, TOWERS, Square, distance, free_gates
from core.games.dragon.cards import Card
from core.games.dragon.computer import Level, choose
from core.games.dragon.computer.classic.hand import CardCounter
from core.games.dragon.computer.classic.player import STYLES
from core.games.dragon.computer.classic.search import best_march
from core.games.dragon.computer.hand import pick
from core.games.dragon.moves import PASS, marches, ready
from core.games.dragon.state import March, Step, View

_FORESIGHT = STYLES[Level.HARD].foresight._replace(turns=2)
_HOME = {element: tower for tower, element in TOWERS.items()}
NURSERY = {element.feeds: tower for tower, element in TOWERS.items()}


def giant(view: View, rng: random.Random) -> str:
    """Grows its biggest dragon on a tower, and leaves the tower only to attack."""
    return _follow(_giant_moves, view, rng)


def blocker(view: View, rng: random.Random) -> str:
    """Walks every dragon to an enemy gate, and leaves a gate only to attack."""
    return _follow(_blocker_moves, view, rng)


def hoarder(view: View, rng: random.Random) -> str:
    """Never summons, and holds on to the cards that the opponent needs most."""
    if view.step is not Step.DISCARD:
        return choose(view, Level.HARD, rng)
    return f"discard {pick(view.hand, _Spoiler(view).discarding, rng)}"


class _Spoiler(CardCounter):
    def worth_to_us(self, card: Card) -> float:
        return 0


def _follow(plan: Callable[[View], list[str]], view: View, rng: random.Random) -> str:
    if view.step is not Step.ARENA:
        return choose(view, Level.HARD, rng)
    dragons = ready(view)
    if not dragons:
        return PASS
    if view.last_round is not None and view.last_round - view.round <= len(dragons):
        return best_march(view, _FORESIGHT, rng).move
    attacks = [str(m) for square in dragons for m in marches(view.arena, square) if m.attack]
    return best_march(view, _FORESIGHT, rng, attacks + (plan(view) or [PASS])).move


def _giant_moves(view: View) -> list[str]:
    def claim(square: Square) -> tuple[int, int]:
        dragon = view.arena[square]
        return dragon.level, -distance(square, NURSERY[dragon.element])

    def nursery(square: Square) -> Square:
        return NURSERY[view.arena[square].element]

    own = sorted(square for square, dragon in view.arena.items() if dragon.side is view.mover)
    biggest = max(own, key=claim)
    if biggest not in view.resting and (walks := nearer(view, biggest, [nursery(biggest)])):
        return [str(walk) for walk in walks]
    return [PASS] + [
        str(walk)
        for square in ready(view)
        if square != biggest
        for walk in nearer(view, square, [_HOME[view.arena[square].element]])
        if walk.end != nursery(square)
    ]


def _blocker_moves(view: View) -> list[str]:
    enemy = view.mover.other
    return [
        str(walk)
        for square in ready(view)
        if square not in GATES[enemy]
        for walk in nearer(view, square, free_gates(view.arena, enemy))
    ]


def nearer(view: View, start: Square, goals: Sequence[Square]) -> list[March]:
    """The walks that get as near to a goal as one move can."""

    def gap(square: Square) -> int:
        return min((distance(square, goal) for goal in goals), default=0)

    walks = [m for m in marches(view.arena, start) if not m.attack and gap(m.end) < gap(start)]
    least = min((gap(walk.end) for walk in walks), default=0)
    return [walk for walk in walks if gap(walk.end) == least]

"""Squares and dragons as small integers, for looking at thousands of positions in a decision.

A square is `10 * rank + file`. The unused tenth file stops a shifted bitboard from wrapping
round. A dragon is `5 * level + element`.
"""

from functools import lru_cache

from core.games.dragon.rules import arena
from core.games.dragon.rules.arena import Dragon, Side, Square
from core.games.dragon.rules.combat import blow
from core.games.dragon.rules.elements import ELEMENTS, Element

Row = tuple[int, ...]

WIN = 100_000.0
FARTHEST = 16


def _number(square: Square) -> int:
    file, rank = arena.coordinates(square)
    return 10 * rank + file


NUMBERS = {square: _number(square) for square in arena.SQUARES}
NAMES = {number: square for square, number in NUMBERS.items()}
SPAN = range(max(NAMES) + 1)
EVERYWHERE = sum(1 << square for square in NAMES)
STEPS = [[abs(a // 10 - b // 10) + abs(a % 10 - b % 10) for b in SPAN] for a in SPAN]
# By square and steps: where a dragon could get to, were nothing in its way.
AROUND = [
    [sum(1 << b for b in NAMES if STEPS[a][b] <= steps) for steps in range(FARTHEST + 1)]
    for a in SPAN
]
# By element: the tower that it holds, and the tower that makes it grow.
HOME = tuple(NUMBERS[tower] for tower in arena.TOWERS)
NURSERY = HOME[-1:] + HOME[:-1]
# By side.
GATES = tuple(tuple(NUMBERS[gate] for gate in gates) for gates in arena.GATES)
REBIRTH = tuple(tuple(NUMBERS[square] for square in pair) for pair in arena.REBIRTH)
SMALL_CIRCLE = tuple(NUMBERS[square] for square in arena.SMALL_CIRCLE)
BIG_CIRCLE = tuple(NUMBERS[square] for square in arena.BIG_CIRCLE)


def packed(element: Element, level: int) -> int:
    return 5 * level + ELEMENTS.index(element)


@lru_cache(maxsize=1 << 14)
def strike(attacker: int, target: int) -> tuple[int, int]:
    """Both dragons after an attack. A destroyed target is 0."""
    levels = blow(
        Dragon(Side.SOUTH, ELEMENTS[attacker % 5], attacker // 5),
        Dragon(Side.NORTH, ELEMENTS[target % 5], target // 5),
    )
    if levels is None:
        return attacker, target
    return 5 * levels.attacker + attacker % 5, levels.target and 5 * levels.target + target % 5


def reborn(dragon: int) -> int:
    return 5 * max(1, dragon // 5 - 1) + (dragon + 1) % 5


def reach(start: int, level: int, occupied: int) -> int:
    """Where the last step of a walk can land, on an empty square or not."""
    edge = 1 << start
    unseen = EVERYWHERE ^ edge
    while level and edge:
        edge = (edge << 1 | edge >> 1 | edge << 10 | edge >> 10) & unseen
        unseen ^= edge
        edge &= ~occupied
        level -= 1
    return EVERYWHERE ^ unseen ^ 1 << start

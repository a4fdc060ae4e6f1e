"""How many moves a plan takes, were nothing in the way.

A piece is a dragon on a square: `dragon << 7 | square`. Towers are bits, by element.
"""

from functools import cache, lru_cache
from operator import add

from core.games.dragon.computer.grid import (
    BIG_CIRCLE,
    HOME,
    NURSERY,
    REBIRTH,
    SMALL_CIRCLE,
    STEPS,
    Row,
    reborn,
    strike,
)

NEVER = 99.0
# Of two walks with as many moves, the shorter is harder to obstruct.
A_STEP = 0.04
# Only a side's biggest dragons are given towers to take.
PLANNERS = 4
# Plans count on no more growth than this, however high the cap.
TALLEST = 12

# The moves to capture each subset of some towers. Complements stand at mirrored places.
Costs = tuple[float, ...]


def walk(dragon: int, start: int, end: int) -> float:
    """Staying put for an upkeep takes a turn too."""
    steps = STEPS[start][end]
    return max(1, -(-steps // (dragon // 5))) + A_STEP * steps


@lru_cache(maxsize=1 << 17)
def tour(side: int, cap: int, dragon: int, square: int, towers: int) -> float:
    """For one dragon to capture these towers, by way of any rebirths and growth."""
    if not towers:
        return 0
    element = dragon % 5
    if towers >> element & 1:
        ways = [(HOME[element], dragon, towers ^ 1 << element)]
    else:
        ways = [(end, reborn(dragon), towers) for end in REBIRTH[side]]
    if dragon // 5 < min(cap, TALLEST):
        ways.append((NURSERY[element], dragon + 5, towers))
    return min(
        [walk(dragon, square, end) + tour(side, cap, then, end, rest) for end, then, rest in ways]
    )


def plan(side: int, cap: int, pieces: Row, towers: int) -> float:
    """For a side to capture these towers, shared out among its dragons in the best way."""
    pieces = pieces[-PLANNERS:]
    half = len(pieces) // 2
    if not half:
        return _shared(side, cap, pieces, towers)[-1] if pieces else NEVER
    some, others = (_shared(side, cap, part, towers) for part in (pieces[:half], pieces[half:]))
    best: float = min(map(add, some, reversed(others)))
    return best


@lru_cache(maxsize=1 << 14)
def _shared(side: int, cap: int, pieces: Row, towers: int) -> Costs:
    if len(pieces) == 1:
        dragon, square = divmod(pieces[0], 128)
        return tuple([tour(side, cap, dragon, square, some) for some in _subsets(towers)])
    one, other = _shared(side, cap, pieces[:1], towers), _shared(side, cap, pieces[1:], towers)
    return tuple(
        [
            min([one[part] + other[whole ^ part] for part in _subsets(whole)])
            for whole in range(len(one))
        ]
    )


@cache
def _subsets(bits: int) -> Row:
    return tuple(some for some in range(bits + 1) if some & bits == some)


@lru_cache(maxsize=1 << 15)
def hunt(side: int, cap: int, piece: int, prey: int, rebirths: int = 4) -> float:
    """For one dragon to destroy another that stays put, by way of any rebirths and growth."""
    (dragon, square), (target, tower) = divmod(piece, 128), divmod(prey, 128)
    left = strike(dragon, target)[1]
    if not left:
        return walk(dragon, square, tower)
    ways = [NEVER]
    level = dragon // 5
    regrows = tower == NURSERY[target % 5]
    if left < target and level > regrows:
        blows = 1 + -(-(left // 5) // (level - regrows))
        ways.append(walk(dragon, square, tower) + blows - 1)
    changes = [(end, reborn(dragon), rebirths - 1) for end in REBIRTH[side] if rebirths]
    if level < min(cap, TALLEST) and NURSERY[dragon % 5] != tower:
        changes.append((NURSERY[dragon % 5], dragon + 5, rebirths))
    for end, then, more in changes:
        ways.append(walk(dragon, square, end) + hunt(side, cap, then << 7 | end, prey, more))
    return min(ways)


def fusions(side: int, pieces: Row) -> list[tuple[float, int, int]]:
    """For each pair that can fuse: the moves to the circles, the giver and the taker."""
    found = []
    for giver in pieces:
        if giver >> 7 >= 10:
            fed = ((giver >> 7) + 1) % 5
            for taker in pieces:
                if (taker >> 7) % 5 == fed:
                    away = _getting_to(giver, SMALL_CIRCLE[side])
                    away += _getting_to(taker, BIG_CIRCLE[side])
                    found.append((away, giver >> 7, taker >> 7))
    return found


def dislodging(side: int, cap: int, pieces: Row, blocker: int) -> float:
    """For a side to destroy a blocker, with one dragon or by fusing two."""
    ways = [NEVER, *[hunt(side, cap, piece, blocker) for piece in pieces]]
    target, tower = divmod(blocker, 128)
    for moves, giver, taker in fusions(side, pieces):
        levels = target // 5 + 1 - taker // 5
        if 0 < levels < giver // 5 and not strike(taker + 5 * levels, target)[1]:
            # The first level passes at the upkeep that follows the last walk.
            waiting = levels - (moves > 0)
            ways.append(moves + waiting + walk(taker + 5 * levels, BIG_CIRCLE[side], tower))
    return min(ways)


@lru_cache(maxsize=1 << 13)
def _getting_to(piece: int, end: int) -> float:
    dragon, square = divmod(piece, 128)
    return 0 if square == end else walk(dragon, square, end)

"""What it costs a dragon to take seals or destroy a blocker, were nothing in the way.

A route may go by way of any rebirths and growth. `features` describes the table.
"""

from functools import lru_cache

import numpy as np

from core.games.dragon.computer import board
from core.games.dragon.computer.features import (
    A_MOVE,
    DRAGONS,
    HUNTS,
    NEAREST,
    NEVER,
    ROW,
    TALLEST,
    TOURS,
)
from core.games.dragon.computer.jit import Shorts

_SQUARES = np.arange(90)
_SETS = np.arange(32)
_KINDS = [(level, element) for level in range(1, TALLEST + 1) for element in range(5)]


@lru_cache(maxsize=4)
def routes(cap: int, classic: bool) -> Shorts:
    table = np.full((TALLEST + 1, 5, len(_SQUARES), ROW), NEVER, np.int16)
    table[..., TOURS] = 0
    for level, element in _KINDS:
        table[level, element, :, HUNTS:] = _attacks(level, element)
    before = None
    while before is None or not np.array_equal(before, table):
        before = table.copy()
        for level, element in reversed(_KINDS):
            row, home = table[level, element], board.FIRST_TOWER + 2 * element
            tours = TOURS + _SETS[_SETS >> element & 1 == 1]
            rest = row[home, tours - (1 << element)]
            row[:, tours] = np.minimum(row[:, tours], _walks(level, home) + rest)
            changes = []
            if level > classic:
                reborn = table[max(1, level - 1), (element + 1) % 5]
                changes += [(board.WEST_REBIRTH, reborn), (board.EAST_REBIRTH, reborn)]
            if level < min(cap, TALLEST):
                changes.append((board.nursery(element), table[level + 1, element]))
            for end, then in changes:
                np.minimum(row, _walks(level, end) + then[end], out=row)
    for seals in range(1, len(_SETS)):
        singles = [TOURS + (1 << element) for element in range(5) if seals >> element & 1]
        table[..., NEAREST + seals] = table[..., singles].min(axis=-1)
    return table[1:].ravel()


@lru_cache(maxsize=128)
def _walks(level: int, end: int) -> Shorts:
    """A column, by the start. Staying put for an upkeep takes a move too."""
    steps = abs(_SQUARES // 10 - end // 10) + abs(_SQUARES % 10 - end % 10)
    costs: Shorts = (A_MOVE * np.maximum(1, -(-steps // level)) + steps).astype(np.int16)
    return costs[:, None]


def _attacks(level: int, element: int) -> Shorts:
    """To destroy each dragon on each tower with no change first, by one blow or by several."""
    more = np.full(DRAGONS, NEVER, np.int16)
    for kind, (their_level, their_element) in enumerate(_KINDS):
        left = board.strike(level << 3 | element, their_level << 3 | their_element)[1] >> 3
        if left < their_level:
            more[kind] = A_MOVE * -(-left // level)
    walks = (_walks(level, board.FIRST_TOWER + 2 * tower) for tower in range(5))
    costs: Shorts = np.minimum(NEVER, np.hstack([walk + more for walk in walks]))
    return costs

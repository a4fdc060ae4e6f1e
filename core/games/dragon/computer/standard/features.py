"""What the computer looks at in a position. More of each is better for the side it belongs to.

A feature for getting near to something also counts what has been got. Otherwise some weights
would make waiting beside a tower look better than capturing it.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from core.games.dragon.computer.grid import HOME, NURSERY, Row, strike
from core.games.dragon.computer.standard.army import Army
from core.games.dragon.computer.standard.routes import (
    TALLEST,
    dislodging,
    fusions,
    plan,
    tour,
    walk,
)
from core.games.dragon.rules.cards import TOP_LEVEL

# How much of a thing's worth is felt for each move that it lies away.
FAR, MIDDLING, NEAR = 0.9, 0.75, 0.55
LONGEST_PLAN = 20


class Prospects(NamedTuple):
    """Of one army alone."""

    seals: float
    three_seals: float
    four_seals: float
    # How soon its plan brings all the seals it lacks: evenly, from afar and from close by.
    progress: float
    plan: float
    finish: float
    next_seal: float
    each_seal: float
    # Minus its own dragons that stand on a tower it lacks, if it lacks only one or two.
    clear_way: float
    any_dragon: float
    dragons: float
    elements: float
    levels: float
    biggest: float
    # A level above any card's, which no summoned dragon can match.
    giant: float
    growth: float
    fusion: float


class Edge(NamedTuple):
    """Of one line-up against another, wherever the dragons stand."""

    # Pairs of a dragon and an enemy that it could destroy.
    hunts: float
    hunted_levels: float
    # Levels of the dragons that no enemy could destroy.
    safe_levels: float


class Blocks(NamedTuple):
    """Of an army at the towers that the enemy lacks."""

    # How hard its dragons there are to dislodge, and the same where it counts most.
    block: float
    block_of_a_plan: float
    block_of_the_last: float
    # The share of those towers that it could reach in a move.
    cover: float
    cover_of_the_last: float


class Standing(NamedTuple):
    """Of the side that is to move, against the other."""

    to_move: float
    # Minus the number of its dragons that the enemy has within reach.
    unthreatened: float
    # From -1 to 1. Levels decide the count only between equal numbers of seals.
    lead_in_seals: float
    lead_in_levels: float


NAMES = (*Prospects._fields, *Edge._fields, *Blocks._fields, *Standing._fields)


@cache
def tower_squares(towers: int) -> int:
    return sum(1 << square for i, square in enumerate(HOME) if towers >> i & 1)


@lru_cache(maxsize=1 << 12)
def prospects(army: Army, cap: int) -> Prospects:
    side, pieces, wanted = army
    seals = 5 - wanted.bit_count()
    if not pieces:
        return Prospects(seals, seals >= 3, seals >= 4, 0, 0, 0, seals, seals, *[0] * 9)
    alone = [_alone(side, cap, piece, wanted) for piece in pieces]
    *nearness, levels, growth, in_the_way, elements = zip(*alone, strict=True)
    towers = list(map(max, nearness))
    moves = plan(side, cap, pieces, wanted) + sum(in_the_way)
    biggest = (pieces[-1] >> 7) // 5
    to_beat = max(biggest, TOP_LEVEL)
    fusion = 0.0
    if to_beat < TOP_LEVEL + 2:
        for away, giver, taker in fusions(side, pieces):
            if giver // 5 + taker // 5 - 1 > to_beat:
                fusion = max(fusion, MIDDLING * NEAR**away)
    return Prospects(
        seals,
        seals >= 3,
        seals >= 4,
        max(0, LONGEST_PLAN - moves),
        FAR**moves,
        NEAR**moves,
        seals + max(towers) ** 2,
        seals + sum(towers) / 2,
        -sum(in_the_way) * (seals >= 3),
        1,
        len(pieces),
        len(set(elements)),
        sum(levels),
        min(biggest, TOP_LEVEL),
        biggest > TOP_LEVEL,
        sum(levels) + MIDDLING * sum(growth),
        min(to_beat - TOP_LEVEL, 2) + fusion,
    )


@lru_cache(maxsize=1 << 16)
def _alone(side: int, cap: int, piece: int, wanted: int) -> tuple[float, ...]:
    """One dragon's nearness to each seal, level, growth ahead, being in the way, and element."""
    dragon, square = divmod(piece, 128)
    level, element = divmod(dragon, 5)
    nearness = [
        MIDDLING ** tour(side, cap, dragon, square, 1 << i) for i in range(5) if wanted >> i & 1
    ]
    away = 0 if square == NURSERY[element] else walk(dragon, square, NURSERY[element])
    growth = max(0, min(cap, TALLEST) - level) * NEAR**away
    return *nearness, min(level, TALLEST), growth, tower_squares(wanted) >> square & 1, element


@lru_cache(maxsize=1 << 13)
def hunts(dragons: Row, enemies: Row) -> tuple[tuple[int, int], ...]:
    """The places of each dragon and of an enemy that it could destroy, biggest enemy first."""
    return tuple(
        (i, j)
        for j in reversed(range(len(enemies)))
        for i, dragon in enumerate(dragons)
        if not strike(dragon, enemies[j])[1]
    )


@lru_cache(maxsize=1 << 13)
def edge(dragons: Row, enemies: Row) -> Edge:
    prey = {j for _, j in hunts(dragons, enemies)}
    hunted = {i for _, i in hunts(enemies, dragons)}
    return Edge(
        len(hunts(dragons, enemies)),
        sum([min(enemies[j] // 5, TOP_LEVEL) for j in prey]),
        max([min(d // 5, TOP_LEVEL) for i, d in enumerate(dragons) if i not in hunted], default=0),
    )


@lru_cache(maxsize=1 << 14)
def firmness(blocker: int, blocked: Army, cap: int) -> float:
    away: float = MIDDLING ** dislodging(blocked.side, cap, blocked.pieces, blocker)
    return 1 - away

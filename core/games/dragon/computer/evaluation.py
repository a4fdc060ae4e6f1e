"""Judging a position by its weighted features, compiled."""

import numpy as np

from core.games.dragon.computer.board import (
    ALL_SEALS,
    BIG_CIRCLE,
    CAP,
    CLASSIC,
    END,
    FIRST_TOWER,
    PIECES,
    SEALS,
    SMALL_CIRCLE,
    TURN,
    WIDTH,
    as_south,
    nursery,
    seal_count,
    sheltered,
    strike,
    upkeep,
)
from core.games.dragon.computer.features import (
    A_MOVE,
    DRAGONS,
    HUNTS,
    NEAREST,
    NEVER,
    ROW,
    TALLEST,
    Feature,
)
from core.games.dragon.computer.jit import Floats, Ints, Shorts, compiled

# A score is in thousandths of the log-odds that the mover wins, and a weight in hundredths.
SCALE = 1000
LONGEST_PLAN = 20
# `values` has the features, then their weights. `scratch` has a board, then a cost for each set.
WEIGHTS = len(Feature)
SCRATCH = WIDTH + 32

# How much of a thing's worth is felt, by the cost of getting there.
_FAR, _MIDDLING, _NEAR = (
    np.array([share ** (cost / A_MOVE) for cost in range(NEVER + 1)]) for share in (0.9, 0.75, 0.55)
)
_STEPS = np.array(
    [abs(a // 10 - b // 10) + abs(a % 10 - b % 10) for a in range(90) for b in range(90)], np.int8
)


@compiled
def steps(one: int, other: int) -> int:
    """Between two pieces or squares, were nothing in the way."""
    return int(_STEPS[90 * (one & 127) + (other & 127)])


@compiled
def _walk(piece: int, end: int) -> int:
    away = steps(piece, end)
    return int((away + (piece >> 12) - 1) / (piece >> 12)) * A_MOVE + away


@compiled
def _kind(piece: int) -> int:
    return 5 * min(piece >> 12, TALLEST) - 5 + (piece >> 9 & 7)


@compiled
def row_of(piece: int) -> int:
    """Where its costs begin in `routes`."""
    return (90 * _kind(piece) + as_south(piece & 127, piece >> 7 & 1)) * ROW


@compiled
def _plans(board: Ints, side: int, sign: float, routes: Shorts, values: Floats) -> None:
    """The features of a side's way to the seals. `board` is the scratch."""
    wanted = ALL_SEALS ^ board[SEALS + side]
    seals = 5 - seal_count(wanted)
    planners = in_the_way = covered = 0
    for i in range(PIECES, board[END]):
        piece = board[i]
        if piece >> 7 & 1 != side:
            continue
        # The best way to share out each set of seals among the dragons so far, largest set first.
        row, whole = row_of(piece), wanted
        while whole:
            best = int(routes[row + whole])
            if planners:
                best = min(best, board[WIDTH + whole])
                part = whole - 1 & whole
                while part:
                    best = min(best, routes[row + part] + board[WIDTH + (whole ^ part)])
                    part = part - 1 & whole
            board[WIDTH + whole] = best
            whole = whole - 1 & wanted
        planners += 1

    nearest = each = block = 0.0
    delay = 0
    for element in range(5):
        if not wanted >> element & 1:
            continue
        tower, blocker, cover = FIRST_TOWER + 2 * element, 0, 0
        for i in range(PIECES, board[END]):
            piece = board[i]
            if piece >> 7 & 1 == side:
                in_the_way += piece & 127 == tower
            else:
                cover |= steps(piece, tower) <= piece >> 12
                if piece & 127 == tower:
                    blocker = piece
        covered += cover
        cost = board[WIDTH + (1 << element)] if planners else NEVER
        nearest = max(nearest, _MIDDLING[cost])
        each += _MIDDLING[cost]
        if blocker:
            cost, hunt = NEVER, HUNTS + element * DRAGONS + _kind(blocker)
            for i in range(PIECES, board[END]):
                if board[i] >> 7 & 1 == side:
                    cost = min(cost, routes[row_of(board[i]) + hunt])
            block += 1 - _MIDDLING[cost]
            delay += min(cost, 8 * A_MOVE)

    cost = min(NEVER, board[WIDTH + wanted] + A_MOVE * in_the_way) if planners else NEVER
    values[Feature.SEALS.value] += sign * seals
    values[Feature.THREE_SEALS.value] += sign * (seals >= 3)
    values[Feature.FOUR_SEALS.value] += sign * (seals >= 4)
    values[Feature.PROGRESS.value] += sign * max(0.0, LONGEST_PLAN - cost / A_MOVE)
    values[Feature.PLAN.value] += sign * _FAR[cost]
    values[Feature.FINISH.value] += sign * _NEAR[cost]
    values[Feature.OPEN_PLAN.value] += sign * _MIDDLING[min(NEVER, cost + delay)]
    values[Feature.NEXT_SEAL.value] += sign * (seals + nearest * nearest)
    values[Feature.EACH_SEAL.value] += sign * (seals + each / 2)
    values[Feature.CLEAR_WAY.value] -= sign * in_the_way * (seals >= 3)
    values[Feature.BLOCK.value] -= sign * block
    values[Feature.BLOCK_OF_THE_LAST.value] -= sign * block * (seals >= 4)
    values[Feature.COVER.value] -= sign * covered / max(1, 5 - seals)
    values[Feature.COVER_OF_THE_LAST.value] -= sign * covered * (seals >= 4)


@compiled
def _forces(board: Ints, side: int, sign: float, values: Floats) -> int:
    """The features of a side's dragons. Returns the sum of their levels."""
    dragons = elements = levels = total = biggest = safe = safe_level = hunted = 0
    threatened = denied = 0
    stature = growth = growing = fusion = 0.0
    for i in range(PIECES, board[END]):
        piece = board[i]
        if piece >> 7 & 1 != side:
            continue
        element, level = piece >> 9 & 7, piece >> 12
        dragons += 1
        elements |= 1 << element
        levels += min(level, TALLEST)
        total += level
        stature += level / (level + 8)
        biggest = max(biggest, level)
        if level < board[CAP]:
            near = _NEAR[_walk(piece, nursery(element))]
            growth += min(board[CAP] - level, 4) * near
            growing += near
        hunters = in_reach = denies = 0
        for j in range(PIECES, board[END]):
            other = board[j]
            if (piece ^ other) & 128:
                denies |= piece & 127 == nursery(other >> 9 & 7) and other >> 12 < board[CAP]
                if not strike(other >> 9, piece >> 9)[1]:
                    hunters += 1
                    in_reach |= steps(piece, other) <= other >> 12
            elif level + (other >> 12) > 6 and level > 1 and (element + 1) % 5 == other >> 9 & 7:
                away = _walk(piece, as_south(SMALL_CIRCLE, side))
                away += _walk(other, as_south(BIG_CIRCLE, side))
                fusion = max(fusion, _NEAR[away])
        hunted += hunters
        denied += denies
        threatened += in_reach and not sheltered(piece, board[CLASSIC])
        if not hunters:
            safe += 1
            safe_level = max(safe_level, min(level, 5))

    values[Feature.ANY_DRAGON.value] += sign * (dragons > 0)
    values[Feature.DRAGONS.value] += sign * dragons
    values[Feature.ELEMENTS.value] += sign * seal_count(elements)
    values[Feature.LEVELS.value] += sign * levels
    values[Feature.STATURE.value] += sign * stature
    values[Feature.GIANT.value] += sign * (biggest > 5)
    values[Feature.GROWTH.value] += sign * (levels + 0.75 * growth)
    values[Feature.GROWING.value] += sign * growing
    values[Feature.FUSION.value] += sign * (
        min(max(biggest - 5, 0), 2) + 0.75 * fusion * (biggest < 7)
    )
    values[Feature.HUNTS.value] -= sign * hunted
    values[Feature.THREATS.value] -= sign * threatened
    values[Feature.DOUBLE_THREAT.value] -= sign * (threatened > 1)
    values[Feature.SAFE_DRAGONS.value] += sign * safe
    values[Feature.SAFE_LEVEL.value] += sign * safe_level
    values[Feature.DENIAL.value] += sign * denied
    return total


@compiled
def evaluate(board: Ints, scratch: Ints, routes: Shorts, values: Floats) -> int:
    """The mover's score, with the opponent's dragons as their next upkeep will leave them."""
    side = ~board[TURN] & 1
    for i in range(board[END]):
        scratch[i] = board[i]
    upkeep(scratch, 1 - side)
    for i in range(Feature.CARDS.value):
        values[i] = 0.0
    levels = 0
    for each in range(2):
        sign = 1 if each == side else -1
        _plans(scratch, each, float(sign), routes, values)
        levels += sign * _forces(scratch, each, float(sign), values)
    seals = values[Feature.SEALS.value]
    values[Feature.TO_MOVE.value] = 1.0
    values[Feature.LEAD_IN_SEALS.value] = seals / (1 + abs(seals))
    values[Feature.LEAD_IN_LEVELS.value] = 0.0 if seals else levels / (2 + abs(levels))
    score = 0.0
    for i in range(Feature.CARDS.value):
        score += values[i] * values[WEIGHTS + i]
    return int(score * (SCALE / 100))


@compiled
def nearest_seal(piece: int, wanted: int, routes: Shorts) -> int:
    return int(routes[row_of(piece) + NEAREST + wanted])

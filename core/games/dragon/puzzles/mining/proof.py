"""Whether South forces the fifth seal in so many turns, by trying every move of both sides.

Only lines that cannot gain the missing seals in time, even against passes, are cut short.
"""

from core.games.dragon.computer.board import (
    BIG_CIRCLE,
    EAST_REBIRTH,
    END,
    FIRST_TOWER,
    GOES_ON,
    MOST_MOVES,
    PASS,
    PIECES,
    SEALS,
    SMALL_CIRCLE,
    WEST_REBIRTH,
    WIDTH,
    WON,
    list_moves,
    make,
    nursery,
    seal_count,
    strike,
)
from core.games.dragon.computer.jit import Ints, compiled

# What South may be denied, to see whether a win needs it.
NOTHING, KILLS, REBIRTH, GROWTH, FUSION = range(5)
# Each ply has this much of the scratch array: the next board, its best move so far, and its moves.
BEST, MOVES = WIDTH, WIDTH + 1
PLY = MOVES + MOST_MOVES


@compiled
def _steps(one: int, other: int) -> int:
    return abs(one // 10 - other // 10) + abs(one % 10 - other % 10)


@compiled
def _might_capture(piece: int, element: int, turns: int) -> bool:
    """If North passes. It errs towards yes, since it takes nothing to be in the way."""
    square, level, tower = piece & 127, piece >> 12, FIRST_TOWER + 2 * element
    rebirths = (element + 5 - (piece >> 9 & 7)) % 5
    # Were it to gain a level in every upkeep.
    farthest = turns * level + turns * (turns - 1) // 2
    if not rebirths:
        grown = _steps(square, nursery(element)) + _steps(nursery(element), tower)
        fused = _steps(square, BIG_CIRCLE) + _steps(BIG_CIRCLE, tower)
        return _steps(square, tower) <= turns * level or min(grown, fused) <= farthest
    there = min(_steps(square, WEST_REBIRTH), _steps(square, EAST_REBIRTH))
    onward = min(_steps(WEST_REBIRTH, tower), _steps(EAST_REBIRTH, tower))
    if rebirths == turns - 1:
        # Every upkeep must be a rebirth.
        return there <= level and onward <= max(1, level - rebirths)
    return rebirths < turns and there + onward <= farthest


@compiled
def _within_reach(board: Ints, turns: int) -> bool:
    """Whether each missing tower has a dragon that might capture it in time."""
    for element in range(5):
        found = board[SEALS] >> element & 1 == 1
        for i in range(PIECES, board[END]):
            found = found or (not board[i] & 128 and _might_capture(board[i], element, turns))
        if not found:
            return False
    return True


@compiled
def _dragon_on(board: Ints, square: int) -> int:
    for i in range(PIECES, board[END]):
        if board[i] & 127 == square:
            return int(board[i] >> 9)
    return 0


@compiled
def _undo_upkeep(board: Ints, reply: int, after: Ints, denied: int) -> None:
    """Takes back what the denied kind of square did to South's dragons after North's reply."""
    for i in range(PIECES, after[END]):
        square = after[i] & 127
        if denied == REBIRTH:
            undone = square in (WEST_REBIRTH, EAST_REBIRTH)
        elif denied == FUSION:
            undone = square in (SMALL_CIRCLE, BIG_CIRCLE)
        else:
            undone = square // 10 == FIRST_TOWER // 10
        if undone and not after[i] & 128:
            dragon = _dragon_on(board, square)
            if square == reply & 127:
                dragon = strike(_dragon_on(board, reply >> 7), dragon)[1]
            after[i] = dragon << 9 | square


@compiled
def _list_best_first(board: Ints, scratch: Ints) -> int:
    """What worked in a like position comes straight after the pass. It only saves time."""
    count = list_moves(board, scratch[MOVES:])
    for i in range(MOVES + 2, MOVES + count):
        if scratch[i] == scratch[BEST]:
            scratch[i], scratch[MOVES + 1] = scratch[MOVES + 1], scratch[i]
    return count


@compiled
def forced(board: Ints, north_moves: bool, turns: int, denied: int, scratch: Ints) -> bool:
    """Whether South wins within `turns` more turns. `scratch` needs a PLY for each move."""
    after, deeper = scratch[:WIDTH], scratch[PLY:]
    if north_moves:
        # A pass refutes most moves, so the other replies are listed only after it has failed.
        tried, count = 0, 1
        while tried < count:
            reply = scratch[MOVES + tried] if tried else PASS
            lost = make(board, reply, after) != GOES_ON
            if denied > KILLS and not lost:
                _undo_upkeep(board, reply, after, denied)
            if lost or not forced(after, not north_moves, turns, denied, deeper):
                if tried:
                    scratch[BEST] = reply
                return False
            if not tried:
                count = _list_best_first(board, scratch)
            tried += 1
        return True

    # A turn gains one seal at most.
    spare = turns - (5 - seal_count(board[SEALS]))
    if spare < 0 or not _within_reach(board, turns):
        return False
    count = _list_best_first(board, scratch)
    for i in range(1, count + 1):
        move = scratch[MOVES + i % count]
        if not spare and (move & 127) // 10 != FIRST_TOWER // 10:
            continue
        result = make(board, move, after)
        if denied == KILLS and after[END] < board[END]:
            continue
        if result == WON or (
            turns > 1 and forced(after, not north_moves, turns - 1, denied, deeper)
        ):
            scratch[BEST] = move
            return True
    return False

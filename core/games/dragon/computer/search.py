"""Looking ahead in the arena, compiled: alpha-beta with move ordering and a transposition table.

A score is for the side that is to move. All that a search writes is in `memory`.
"""

from core.games.dragon.computer.board import (
    ALL_SEALS,
    ARRIVAL,
    BIG_CIRCLE,
    CAP,
    CLASSIC,
    EAST_REBIRTH,
    END,
    FIRST_TOWER,
    GOES_ON,
    HIGH,
    LAST_TURN,
    PASS,
    PIECES,
    SEALS,
    SMALL_CIRCLE,
    TURN,
    WEST_REBIRTH,
    WIDTH,
    as_south,
    has,
    make,
    nursery,
    occupied,
    reach,
    seal_count,
    sheltered,
    strike,
)
from core.games.dragon.computer.evaluation import SCRATCH, evaluate, nearest_seal, steps
from core.games.dragon.computer.jit import Floats, Ints, Shorts, compiled, trailing_zeros

# Less the turn of the win, so that one is taken early and a loss put off.
WIN = 1_000_000
MOST_PLIES = 24
# A ply has its board, its best line (a length, then moves), its last refutation and its moves.
LINE = WIDTH
_KILLER = LINE + MOST_PLIES + 1
_MOVES = _KILLER + 1
_PLY = _MOVES + 25 * 25
# The positions left to look at, the table's size less one, how many kills are followed beyond
# the depth, and how many plain walks of each dragon are tried.
BUDGET, MASK, KILLS, WALKS = range(4)
_SCRATCH = 4
_HUNTERS = _SCRATCH + SCRATCH
_PREY = _HUNTERS + WIDTH
PLIES = _PREY + WIDTH
TABLE = PLIES + (MOST_PLIES + 1) * _PLY

# A listed move is `promise << 14 | move`. From _URGENT up it is never put off.
_MOVE = (1 << 14) - 1
_URGENT = 1000
_EXACT, _AT_LEAST, _AT_MOST = range(3)
_MIXER = 0x2545F4914F6CDD1D


@compiled
def _candidates(memory: Ints, at: int, quiet: bool, routes: Shorts) -> int:
    """Lists kills and a fifth seal and, if `quiet`, other moves that have a point."""
    board = memory[at:]
    side = ~board[TURN] & 1
    wanted, lacked = ALL_SEALS ^ board[SEALS + side], ALL_SEALS ^ board[SEALS + 1 - side]
    taken_low, taken_high = occupied(board)
    count = _MOVES
    if quiet:
        board[count] = PASS
        count += 1
    for i in range(PIECES, board[END]):
        piece = board[i]
        if piece >> 7 & 3 != side:
            continue
        start, element, level = piece & 127, piece >> 9 & 7, piece >> 12
        home = FIRST_TOWER + 2 * element
        low, high = reach(piece, taken_low, taken_high)
        hunters = prey = 0
        for j in range(PIECES, board[END]):
            enemy = board[j]
            if not (piece ^ enemy) & 128:
                continue
            left = strike(piece >> 9, enemy >> 9)[1]
            if left < enemy >> 9 and not sheltered(enemy, board[CLASSIC]):
                memory[_PREY + prey] = enemy
                prey += 1
                if (quiet or not left) and has(low, high, enemy & 127):
                    promise = 60 if left else 2 * _URGENT + min(enemy >> 12, 99)
                    board[count] = promise << 14 | start << 7 | enemy & 127
                    count += 1
            if quiet and not strike(enemy >> 9, piece >> 9)[1]:
                memory[_HUNTERS + hunters] = enemy
                hunters += 1
        low &= ~taken_low
        high &= ~taken_high
        if wanted >> element & 1 and low >> home & 1 and (quiet or wanted == 1 << element):
            board[count] = (5 if wanted == 1 << element else 1) * _URGENT << 14 | start << 7 | home
            count += 1
            low ^= 1 << home
        if not quiet:
            continue

        # The start is judged first, since a walk promises what it adds to that.
        end, standing = start, 0
        first = second = third = -1 << 40
        while True:
            moved = piece ^ start | end
            promise = -nearest_seal(moved, wanted, routes) - steps(end, FIRST_TOWER + 4)
            danger = threat = 0
            for j in range(_HUNTERS, _HUNTERS + hunters):
                danger |= steps(end, memory[j]) <= memory[j] >> 12
            for j in range(_PREY, _PREY + prey):
                threat += steps(end, memory[j]) <= level
            promise += 14 * threat - 70 * (danger and not sheltered(moved, board[CLASSIC]))
            own, point = as_south(end, side), 0
            if end == nursery(element) and level < board[CAP]:
                point = 30
            elif own == WEST_REBIRTH or own == EAST_REBIRTH:  # noqa: SIM109
                point = 1
            elif own == SMALL_CIRCLE or own == BIG_CIRCLE:  # noqa: SIM109
                ahead = 1 if own == SMALL_CIRCLE else 4
                for j in range(PIECES, board[END]):
                    point |= board[j] >> 7 & 29 == (element + ahead) % 5 << 2 | side
            if FIRST_TOWER <= end < HIGH and not end & 1 and lacked >> (end - FIRST_TOWER >> 1) & 1:
                point += 120 // seal_count(lacked) - 20
            if end == start:
                standing = promise + point
            else:
                listed = promise + point - standing << 14 | start << 7 | end
                if point:
                    board[count] = listed
                    count += 1
                else:
                    third = max(third, min(second, listed))
                    second = max(second, min(first, listed))
                    first = max(first, listed)
            if low:
                end = trailing_zeros(low)
                low &= low - 1
            elif high:
                end = HIGH + trailing_zeros(high)
                high &= high - 1
            else:
                break
        for _ in range(memory[WALKS]):
            board[count] = first
            count += first > -1 << 40
            first, second, third = second, third, -1 << 40
    return count


@compiled
def look(
    memory: Ints,
    ply: int,
    move: int,
    depth: int,
    alpha: int,
    beta: int,
    routes: Shorts,
    values: Floats,
) -> int:
    """Plays a move on the board of the ply before, and returns the score of the side that replies.

    The score means nothing once the budget is below zero.
    """
    at = PLIES + ply * _PLY
    board = memory[at:]
    memory[BUDGET] -= 1
    board[LINE] = 0
    result = make(memory[at - _PLY :], move, board)
    if result != GOES_ON:
        return int(-result * (WIN - board[TURN]))

    best, slot, key, favourite = -WIN, 0, 0, -1
    if depth <= 0 or ply == MOST_PLIES:
        best = evaluate(board, memory[_SCRATCH:], routes, values)
        if best >= beta or depth <= -memory[KILLS] or ply == MOST_PLIES:
            return best
    else:
        key = board[TURN] << 10 | board[SEALS] << 5 | board[SEALS + 1]
        key = (key << 20 | board[ARRIVAL] << 10 | board[ARRIVAL + 1]) * _MIXER
        for i in range(PIECES, board[END]):
            mixed = board[i] * _MIXER
            key += (mixed ^ mixed >> 29) * _MIXER
        slot = TABLE + 2 * (key >> 32 & memory[MASK])
        if memory[slot] == key:
            known = memory[slot + 1]
            favourite, bound, score = known & _MOVE, known >> 14 & 3, known >> 24
            settles = bound != (_AT_MOST if score >= beta else _AT_LEAST)
            if known >> 16 & 255 >= depth and beta - alpha == 1 and settles:
                return int(score)

    count = _candidates(memory, at, depth > 0, routes)
    for i in range(_MOVES, count):
        if board[i] & _MOVE == favourite:
            board[i] += 4 * _URGENT << 14
        elif board[i] & _MOVE == board[_KILLER] and board[_KILLER] != PASS:
            board[i] += _URGENT // 2 << 14
    floor = alpha
    # Near the count every move may matter.
    selective = board[TURN] + depth <= board[LAST_TURN]
    for i in range(_MOVES, count):
        for j in range(i + 1, count):
            board[i], board[j] = max(board[i], board[j]), min(board[i], board[j])
        move, tried = board[i] & _MOVE, i - _MOVES
        late = selective and depth > 0 and board[i] >> 14 < _URGENT and best > -WIN // 2
        if late and tried >= 4 + 5 * depth and move != PASS:
            continue
        alpha = max(alpha, best)
        # A later move is expected to be worse, which a narrow and shallow look is enough to show.
        less = 2 if late and depth >= 3 and tried >= 3 else 0
        top = alpha + 1 if tried and depth > 1 else beta
        while True:
            score = -look(memory, ply + 1, move, depth - 1 - less, -top, -alpha, routes, values)
            if memory[BUDGET] < 0:
                return 0
            if score <= alpha or (not less and (top == beta or score >= beta)):
                break
            if not less:
                top = beta
            less = 0
        if score > best:
            best, favourite = score, move
            if score >= beta:
                if board[i] >> 14 < _URGENT:
                    board[_KILLER] = move
                break
            if score > alpha:
                board[LINE], board[LINE + 1] = board[_PLY + LINE] + 1, move
                for j in range(board[_PLY + LINE]):
                    board[LINE + 2 + j] = board[_PLY + LINE + 1 + j]
    if slot:
        bound = _AT_LEAST if best >= beta else _AT_MOST if best <= floor else _EXACT
        memory[slot], memory[slot + 1] = key, best << 24 | depth << 16 | bound << 14 | favourite
    return best


@compiled
def score_moves(
    memory: Ints, moves: Ints, scores: Ints, depth: int, margin: int, routes: Shorts, values: Floats
) -> int:
    """Returns how many were scored within the budget, and leaves the best line at the first ply.

    A score that is `margin` or more below the best before it is only an upper bound.
    """
    best = -2 * WIN
    for i in range(len(moves)):
        score = -look(memory, 1, moves[i], depth - 1, -2 * WIN, margin - best, routes, values)
        if memory[BUDGET] < 0:
            return i
        scores[i] = score
        if score > best:
            best, line = score, PLIES + LINE
            memory[line], memory[line + 1] = memory[line + _PLY] + 1, moves[i]
            for j in range(memory[line + _PLY]):
                memory[line + 2 + j] = memory[line + _PLY + 1 + j]
    return len(moves)

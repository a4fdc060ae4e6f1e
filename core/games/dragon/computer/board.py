"""The rules of the arena, compiled. A board is a row of integers: some facts, then the pieces.

A square is `10 * rank + file`, whose unused tenth file stops a shifted bitboard from wrapping.
A dragon is `level << 3 | element`, and a piece `dragon << 9 | resting << 8 | side << 7 | square`.
A move is `start << 7 | end`. A set of squares is two words: ranks 1 to 5, and the rest.
"""

from core.games.dragon.computer.jit import Ints, compiled

# South moves in odd turns. SEALS and ARRIVAL have a place for each side, and ARRIVAL holds the
# dragon that it is expected to summon in its next turn. In a classic match, seals are held towers.
TURN, LAST_TURN, LAST_CARD_TURN, CLASSIC, CAP, END, SEALS, ARRIVAL = 0, 1, 2, 3, 4, 5, 6, 8
# The pieces stand from here up to `board[END]`.
PIECES = 10
WIDTH = PIECES + 27
MOST_MOVES = 2048

PASS = 0
RESTING = 1 << 8
ALL_SEALS = 31
# What a move leads to, for the side that made it.
GOES_ON, WON, DRAWN, LOST = 2, 1, 0, -1

# South's squares. The tower of an element is at FIRST_TOWER + 2 * element.
FIRST_TOWER, WEST_REBIRTH, EAST_REBIRTH, SMALL_CIRCLE, BIG_CIRCLE = 40, 21, 27, 13, 15
HIGH = 50
_LOW_SQUARES = sum(511 << 10 * rank for rank in range(5))
_HIGH_SQUARES = sum(511 << 10 * rank for rank in range(4))


@compiled
def as_south(square: int, side: int) -> int:
    """The square that is to South what this one is to the side."""
    return 80 - square + 2 * (square % 10) if side else square


@compiled
def nursery(element: int) -> int:
    """The tower that makes this element grow."""
    return FIRST_TOWER + 2 * (element - 1 if element else 4)


@compiled
def sheltered(piece: int, classic: int) -> bool:
    square = piece & 127
    return classic == 0 and square & 1 == 0 and (square >= 80 if piece & 128 else square < 10)


@compiled
def strike(attacker: int, target: int) -> tuple[int, int]:
    """Both dragons after an attack. A destroyed target is 0."""
    ahead = (target & 7) - (attacker & 7)
    ahead += 5 * (ahead < 0)
    force, guard = attacker & ~7, target & ~7
    if ahead == 1:
        return attacker, target + force
    if ahead == 2:
        return attacker, (target - force) * (guard > force)
    if force <= guard:
        return attacker, target
    return attacker - guard * (ahead == 3), 0


@compiled
def occupied(board: Ints) -> tuple[int, int]:
    low = high = 0
    for i in range(PIECES, board[END]):
        square = board[i] & 127
        if square < HIGH:
            low |= 1 << square
        else:
            high |= 1 << square - HIGH
    return low, high


@compiled
def has(low: int, high: int, square: int) -> bool:
    return (low >> square if square < HIGH else high >> square - HIGH) & 1 == 1


@compiled
def reach(piece: int, taken_low: int, taken_high: int) -> tuple[int, int]:
    """Where the last step of a walk can land, on an empty square or not."""
    start = piece & 127
    low, high = (1 << start, 0) if start < HIGH else (0, 1 << start - HIGH)
    seen_low, seen_high = low, high
    steps = piece >> 12
    while steps and low | high:
        low, high = (
            (low << 1 | low >> 1 | low << 10 | low >> 10 | high << 40) & _LOW_SQUARES & ~seen_low,
            (high << 1 | high >> 1 | high << 10 | high >> 10 | low >> 40) & ~seen_high,
        )
        high &= _HIGH_SQUARES
        seen_low |= low
        seen_high |= high
        low &= ~taken_low
        high &= ~taken_high
        steps -= 1
    return seen_low, seen_high


@compiled
def list_moves(board: Ints, moves: Ints) -> int:
    """Writes every legal move, the pass first, and returns how many there are."""
    side = ~board[TURN] & 1
    taken_low, taken_high = occupied(board)
    moves[0] = PASS
    count = 1
    for i in range(PIECES, board[END]):
        piece = board[i]
        if piece >> 7 & 3 != side:
            continue
        low, high = reach(piece, taken_low, taken_high)
        ends_low, ends_high = low & ~taken_low, high & ~taken_high
        for end in range(89):
            moves[count] = (piece & 127) << 7 | end
            count += has(ends_low, ends_high, end)
        for j in range(PIECES, board[END]):
            target = board[j]
            if (piece ^ target) & 128 and has(low, high, target & 127):
                changed = strike(piece >> 9, target >> 9)[1] != target >> 9
                moves[count] = (piece & 127) << 7 | target & 127
                count += changed and not sheltered(target, board[CLASSIC])
    return count


@compiled
def upkeep(board: Ints, side: int) -> None:
    small = big = 0
    for i in range(PIECES, board[END]):
        piece = board[i]
        if piece >> 7 & 1 != side:
            continue
        square, element, level = as_south(piece & 127, side), piece >> 9 & 7, piece >> 12
        if square == WEST_REBIRTH or square == EAST_REBIRTH:  # noqa: SIM109
            if level > board[CLASSIC]:
                board[i] = max(1, level - 1) << 12 | (element + 1) % 5 << 9 | piece & 255
        elif square == SMALL_CIRCLE:
            small = i
        elif square == BIG_CIRCLE:
            big = i
        elif square == nursery(element) and level < board[CAP]:
            board[i] += 1 << 12
    if small and big and board[small] >> 12 > 1:
        level = ((board[small] >> 9 & 7) + 1) % 5 == board[big] >> 9 & 7
        board[small] -= level << 12
        board[big] += level << 12


@compiled
def summon(board: Ints, side: int, dragon: int) -> None:
    """On the free gate nearest to the dragon's tower, if there is one."""
    low, high = occupied(board)
    best = -1
    file = 2 * (dragon & 7)
    for gate in range(0, 10, 2):
        nearer = best < 0 or abs(gate - file) < abs(best - file)
        if nearer and not has(low, high, 80 * side + gate):
            best = gate
    if best >= 0:
        board[board[END]] = dragon << 9 | RESTING | side << 7 | 80 * side + best
        board[END] += 1


@compiled
def seal_count(seals: int) -> int:
    return (seals & 1) + (seals >> 1 & 1) + (seals >> 2 & 1) + (seals >> 3 & 1) + (seals >> 4)


@compiled
def make(board: Ints, move: int, after: Ints) -> int:
    """Plays a legal move into `after` and, if the match goes on, begins the next turn."""
    turn, classic = board[TURN], board[CLASSIC]
    side = ~turn & 1
    start, end = move >> 7, move & 127
    mover = target = 0
    for i in range(PIECES):
        after[i] = board[i]
    for i in range(PIECES, board[END]):
        after[i] = board[i] & ~RESTING
        if board[i] & 127 == start:
            mover = i
        elif board[i] & 127 == end:
            target = i
    if move != PASS:
        dragon, left = after[mover] >> 9, 0
        if target:
            dragon, left = strike(dragon, after[target] >> 9)
            after[target] = left << 9 | after[target] & 255
        if not left:
            after[mover] = dragon << 9 | side << 7 | end
            if target:
                after[END] -= 1
                after[target] = after[after[END]]

    if classic:
        after[SEALS] = after[SEALS + 1] = 0
    lead = sides = 0
    for i in range(PIECES, after[END]):
        piece = after[i]
        owner, element = piece >> 7 & 1, piece >> 9 & 7
        after[SEALS + owner] |= (piece & 127 == FIRST_TOWER + 2 * element) << element
        lead += piece >> 12 if owner == side else -(piece >> 12)
        sides |= 1 << owner
    if after[SEALS + side] == ALL_SEALS:
        return WON
    too_few = sides != 3 if classic else sides == 0
    if (side and turn >= board[LAST_TURN]) or (too_few and turn >= board[LAST_CARD_TURN]):
        lead += seal_count(after[SEALS + side]) - seal_count(after[SEALS + 1 - side]) << 40
        return WON if lead > 0 else LOST if lead else DRAWN

    after[TURN] += 1
    upkeep(after, 1 - side)
    if after[ARRIVAL + 1 - side]:
        summon(after, 1 - side, after[ARRIVAL + 1 - side])
        after[ARRIVAL + 1 - side] = 0
    return GOES_ON

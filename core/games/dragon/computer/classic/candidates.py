"""The arena moves worth a closer look: about a dozen of the hundred or more that are legal."""

from core.games.dragon.computer.classic.board import STAY, Board, Move, held
from core.games.dragon.computer.classic.outlook import Outlook
from core.games.dragon.computer.grid import (
    AROUND,
    FARTHEST,
    HOME,
    NURSERY,
    REBIRTH,
    Row,
    reach,
    reborn,
    strike,
)

# How promising a move looks, what it adds to the dragon's place, and the move.
Candidate = tuple[float, float, Move]

# Promise from here up marks a move that is never pruned.
URGENT = 1000
_WEAKENS, _DESTROYS, _FIFTH_TOWER = URGENT, 2 * URGENT, 5 * URGENT
_ESCAPE = 40
_TOWERS = sum(1 << tower for tower in HOME)


def candidates(board: Board, outlook: Outlook, *, wide: bool = False) -> list[Candidate]:
    """Every harmful attack, the pass, and each dragon's best few walks."""
    own, own_at, foe, foe_at, occupied, _ = board
    one_to_go = len(own) >= 5 and held(own, own_at) == 4
    any_tower = _TOWERS if wide or (len(foe) >= 5 and held(foe, foe_at) == 4) else 0
    # An enemy that is growing will be a level higher when it answers.
    enemies = [
        (enemy, enemy + 5 * (square == NURSERY[enemy % 5]), square)
        for enemy, square in zip(foe, foe_at, strict=True)
    ]
    found: list[Candidate] = [(0, 0, STAY)]
    for which, dragon in enumerate(own):
        level, element = divmod(dragon, 5)
        start = own_at[which]
        within = reach(start, level, occupied)
        danger = threat = 0
        for enemy, grown, square in enemies:
            left = strike(dragon, enemy)[1]
            if not within >> square & 1:
                threat |= 0 if left else AROUND[square][min(level, FARTHEST)]
            elif left < enemy:
                promise = _WEAKENS + dragon if left else _DESTROYS + enemy
                found.append((promise, 0, (which, square)))
            if not strike(grown, dragon)[1]:
                danger |= AROUND[square][min(grown // 5, FARTHEST)]

        empty = within & ~occupied
        safe = empty & ~danger
        ranking = outlook.rankings[which]
        safest = _best(ranking, safe)
        ends = empty & (any_tower | 1 << HOME[element] | 1 << NURSERY[element])
        ends |= safest | _best(ranking, safe & threat)
        if wide or not safe:
            ends |= _best(ranking, empty) | _best(ranking, safe ^ safest)

        worth = outlook.worths[which]
        while ends:
            end = ends.bit_length() - 1
            ends ^= 1 << end
            gain = worth[end] - worth[start]
            promise_of_walk = gain + _ESCAPE * ((danger >> start & 1) - (danger >> end & 1))
            if one_to_go and end == HOME[element]:
                promise_of_walk = _FIFTH_TOWER
            found.append((promise_of_walk, gain, (which, end)))
    found.sort(reverse=True)
    return found


def ambushes(board: Board) -> list[Move]:
    """Walks to be reborn as an element that destroys an enemy who is safe from the dragon now."""
    return [
        (which, square)
        for which, dragon in enumerate(board.own)
        if dragon // 5 > 1
        and any(strike(dragon, foe)[1] and not strike(reborn(dragon), foe)[1] for foe in board.foe)
        for square in REBIRTH[board.side]
        if (reach(board.own_at[which], dragon // 5, board.occupied) & ~board.occupied) >> square & 1
    ]


def _best(ranking: Row, squares: int) -> int:
    if squares:
        for bit in ranking:
            if bit & squares:
                return bit
    return 0

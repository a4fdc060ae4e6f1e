"""The arena as small integers, for looking at thousands of positions in one decision.

A square is `10 * rank + file`. The unused tenth file stops a shifted bitboard from wrapping
round. A dragon is `5 * level + element`.
"""

from functools import lru_cache
from typing import NamedTuple

from core.games.dragon import arena
from core.games.dragon.arena import Dragon, Side, Square
from core.games.dragon.combat import blow
from core.games.dragon.elements import ELEMENTS, Element
from core.games.dragon.moves import PASS
from core.games.dragon.state import CARD_ROUNDS, March, View

# Which of the mover's dragons, and where its last step lands.
Move = tuple[int, int]
STAY: Move = (-1, -1)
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
REBIRTH = tuple(tuple(NUMBERS[square] for square in pair) for pair in arena.REBIRTH)
SMALL_CIRCLE = tuple(NUMBERS[square] for square in arena.SMALL_CIRCLE)
BIG_CIRCLE = tuple(NUMBERS[square] for square in arena.BIG_CIRCLE)


class Board(NamedTuple):
    """As the mover sees it. Dragons and their squares stand in matching order."""

    own: Row
    own_at: Row
    foe: Row
    foe_at: Row
    occupied: int
    turn: int

    @property
    def side(self) -> int:
        return ~self.turn & 1


class Calendar(NamedTuple):
    """The last turn, and the last with cards. While the deck lasts, the latest they can be."""

    last_turn: int
    last_card_turn: int


def packed(element: Element, level: int) -> int:
    return 5 * level + ELEMENTS.index(element)


def board_of(view: View) -> Board:
    def rows(side: Side) -> tuple[Row, Row]:
        squares = sorted(square for square, dragon in view.arena.items() if dragon.side is side)
        return (
            tuple(packed(view.arena[s].element, view.arena[s].level) for s in squares),
            tuple(NUMBERS[square] for square in squares),
        )

    occupied = sum(1 << NUMBERS[square] for square in view.arena)
    return Board(*rows(view.mover), *rows(view.mover.other), occupied, view.turn_number)


def calendar_of(view: View) -> Calendar:
    if view.last_round is None:
        return Calendar(2 * (CARD_ROUNDS + view.settings.arena_rounds), 2 * CARD_ROUNDS)
    return Calendar(2 * view.last_round, 0)


def parsed(board: Board, move: str) -> Move:
    if move == PASS:
        return STAY
    march = March.parse(move)
    return board.own_at.index(NUMBERS[march.start]), NUMBERS[march.end]


def written(board: Board, move: Move) -> str:
    if move == STAY:
        return PASS
    which, end = move
    return str(March(NAMES[board.own_at[which]], NAMES[end], attack=end in board.foe_at))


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
    return 5 * (dragon // 5 - 1) + (dragon + 1) % 5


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


def held(dragons: Row, squares: Row) -> int:
    return sum([HOME[dragon % 5] == squares[i] for i, dragon in enumerate(dragons)])


def play(board: Board, move: Move, calendar: Calendar) -> Board | float:
    """The opponent's board after their upkeep or, if the match is over, the mover's score."""
    own, own_at, foe, foe_at, occupied, turn = board
    which, end = move
    if which >= 0:
        left = 0
        if end in foe_at:
            target = foe_at.index(end)
            attacker, left = strike(own[which], foe[target])
            if left:
                foe = (*foe[:target], left, *foe[target + 1 :])
            else:
                own = (*own[:which], attacker, *own[which + 1 :])
                foe = foe[:target] + foe[target + 1 :]
                foe_at = foe_at[:target] + foe_at[target + 1 :]
        if not left:
            occupied = occupied ^ 1 << own_at[which] | 1 << end
            own_at = (*own_at[:which], end, *own_at[which + 1 :])
            if end == HOME[own[which] % 5] and held(own, own_at) == len(HOME):
                return 2 * WIN - turn

    if turn >= calendar.last_turn or (turn >= calendar.last_card_turn and not (own and foe)):
        towers = held(own, own_at) - held(foe, foe_at)
        lead = towers or sum(d // 5 for d in own) - sum(d // 5 for d in foe)
        # Less the turn, so that a win is taken early and a loss put off.
        return ((lead > 0) - (lead < 0)) * (WIN - turn)
    return Board(_upkeep(foe, foe_at, turn & 1), foe_at, own, own_at, occupied, turn + 1)


def _upkeep(dragons: Row, squares: Row, side: int) -> Row:
    after = list(dragons)
    rebirth, small_circle = REBIRTH[side], SMALL_CIRCLE[side]
    for i, square in enumerate(squares):
        dragon = dragons[i]
        if square == NURSERY[dragon % 5]:
            after[i] += 5
        elif square in rebirth and dragon >= 10:
            after[i] = reborn(dragon)
        elif square == small_circle and dragon >= 10 and BIG_CIRCLE[side] in squares:
            big = squares.index(BIG_CIRCLE[side])
            if (dragon + 1) % 5 == dragons[big] % 5:
                after[i] -= 5
                after[big] += 5
    return tuple(after)

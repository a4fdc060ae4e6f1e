"""A classic position in the integers of `grid`, and how a move changes it."""

from typing import NamedTuple

from core.games.dragon.computer.grid import (
    BIG_CIRCLE,
    HOME,
    NAMES,
    NUMBERS,
    NURSERY,
    REBIRTH,
    SMALL_CIRCLE,
    WIN,
    Row,
    packed,
    reborn,
    strike,
)
from core.games.dragon.rules.arena import Side
from core.games.dragon.rules.moves import PASS
from core.games.dragon.rules.state import CARD_ROUNDS, March, View

# Which of the mover's dragons, and where its last step lands.
Move = tuple[int, int]
STAY: Move = (-1, -1)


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

"""Looking ahead in the arena, by alpha-beta search. Dragons yet to be summoned are not foreseen."""

import random
from collections.abc import Sequence
from contextlib import suppress
from math import inf
from typing import NamedTuple

from core.games.dragon.computer.classic.board import (
    STAY,
    Board,
    Move,
    board_of,
    calendar_of,
    parsed,
    play,
    written,
)
from core.games.dragon.computer.classic.candidates import URGENT, ambushes, candidates
from core.games.dragon.computer.classic.outlook import Judge
from core.games.dragon.computer.classic.weights import Judgement
from core.games.dragon.computer.grid import STEPS, WIN, reach
from core.games.dragon.rules.moves import legal_marches
from core.games.dragon.rules.state import View

WALKS_TRIED = 8
# A position whose moves are listed costs about as much as this many that are only judged.
LISTING_COST = 3


class Foresight(NamedTuple):
    judgement: Judgement
    # How many turns ahead at most, and how many kills are followed beyond them.
    turns: int
    kills: int
    # The budget is never a clock, so that a seed gives the same match on any machine.
    positions: int


class Choice(NamedTuple):
    move: str
    score: float


def best_march(
    view: View, foresight: Foresight, rng: random.Random, among: Sequence[str] = ()
) -> Choice:
    """The best of `among`, or else of the usual candidates. Chance only breaks ties."""
    board = board_of(view)
    search = _Search(view, foresight)
    if among:
        moves = [parsed(board, move) for move in among]
        rng.shuffle(moves)
    else:
        found = candidates(board, search.judge.appraise(board)[1], wide=True)
        rng.shuffle(found)
        found.sort(key=lambda candidate: -candidate[0])
        moves = [move for _, _, move in found]
        # An ambush takes three turns. Expecting one from the opponent too made for timid play.
        if foresight.turns >= 3:
            moves += [move for move in ambushes(board) if move not in moves]
        legal = {str(march) for march in legal_marches(view)}
        moves = [move for move in moves if move == STAY or written(board, move) in legal]
    with suppress(_BudgetSpent):
        search.deepen(board, moves)
    return Choice(written(board, moves[0]), search.score)


class _BudgetSpent(Exception):
    pass


class _Search:
    """Every score is for the side that is to move on the board in question."""

    def __init__(self, view: View, foresight: Foresight) -> None:
        self.foresight = foresight
        self.judge = Judge(foresight.judgement.weights(view))
        self.calendar = calendar_of(view)
        self.budget = foresight.positions
        self.score = -inf

    def deepen(self, board: Board, moves: list[Move]) -> None:
        """Keeps the best move so far at the front, so that it can be stopped at any time."""
        for turns in range(min(2, self.foresight.turns), self.foresight.turns + 1):
            best = -inf
            for place, move in enumerate(tuple(moves)):
                score = self._after(board, move, turns - 1, best, inf)
                if score > best:
                    self.score = best = score
                    moves.insert(0, moves.pop(place))
            settled = len(moves) == 1 or abs(best) > WIN / 2
            if settled or board.turn + turns > self.calendar.last_turn:
                return
            # One turn more costs several times all the turns before it.
            if self.budget < self.foresight.positions / 2:
                return

    def _after(self, board: Board, move: Move, turns: int, alpha: float, beta: float) -> float:
        after = play(board, move, self.calendar)
        if not isinstance(after, Board):
            return after
        if turns:
            return -self._look(after, turns, -beta, -alpha)
        return -self._fight_out(after, self.foresight.kills, -beta, -alpha)

    def _look(self, board: Board, turns: int, alpha: float, beta: float) -> float:
        self._spend(LISTING_COST)
        standing, outlook, _ = self.judge.appraise(board)
        may_prune = board.turn < self.calendar.last_turn
        best = -inf
        walks = 0
        for promise, gain, move in candidates(board, outlook):
            if may_prune and promise < URGENT:
                walks += move != STAY
                if walks > WALKS_TRIED and move != STAY:
                    continue
                # The last walk of a line is worth its better square and no more.
                if turns == 1 and standing + gain <= alpha:
                    best = max(best, standing + gain)
                    continue
            best = max(best, self._after(board, move, turns - 1, alpha, beta))
            if best >= beta:
                break
            alpha = max(alpha, best)
        return best

    def _fight_out(self, board: Board, kills: int, alpha: float, beta: float) -> float:
        """Follows kills alone, so that no position is judged in the middle of an exchange."""
        self._spend(1)
        best, _, theirs = self.judge.appraise(board)
        if best >= beta or not kills:
            return best
        for victim, hunter in theirs.hunts:
            start, end, level = board.own_at[hunter], board.foe_at[victim], board.own[hunter] // 5
            if STEPS[start][end] > level or not reach(start, level, board.occupied) >> end & 1:
                continue
            after = play(board, (hunter, end), self.calendar)
            if isinstance(after, Board):
                after = -self._fight_out(after, kills - 1, -beta, -max(alpha, best))
            best = max(best, after)
            if best >= beta:
                break
        return best

    def _spend(self, positions: int) -> None:
        self.budget -= positions
        if self.budget < 0:
            raise _BudgetSpent

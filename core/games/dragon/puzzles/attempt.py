"""Judging a solver's moves from a puzzle's answers."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce
from typing import NamedTuple, Self

from core.games.dragon.puzzles.puzzle import SOLVER, Answers, Puzzle
from core.games.dragon.rules import turn
from core.games.dragon.rules.moves import legal_moves
from core.games.dragon.rules.state import Duel
from core.games.protocol import Event, IllegalMove


class Mistake(NamedTuple):
    move: str
    # After it no win is left in time. A pass means that the move was simply too slow.
    refutation: str


@dataclass(frozen=True)
class Attempt:
    """A puzzle after some moves. It ends with the fifth seal, or with a mistake refuted."""

    puzzle: Puzzle
    duel: Duel
    # None once it has ended.
    answers: Answers | None
    # Both sides' moves, the solver's first, each with what it brought about.
    played: tuple[tuple[str, list[Event]], ...] = ()
    mistake: Mistake | None = None

    @property
    def solved(self) -> bool:
        return self.answers is None and self.mistake is None

    @property
    def turns_left(self) -> int:
        return self.puzzle.turns - len(self.played[::2])

    @property
    def legal(self) -> list[str]:
        return legal_moves(self.duel.view(SOLVER)) if self.answers else []

    def after(self, move: str) -> Self:
        """The solver's move and the reply to it."""
        if self.answers is None or move not in self.legal:
            raise IllegalMove("that move cannot be made in this puzzle")
        moved = replace(self._play(move), answers=None)
        if move not in self.answers.right:
            mistake = Mistake(move, self.answers.refutation(move))
            return replace(moved._play(mistake.refutation), mistake=mistake)
        if then := self.answers.right[move]:
            reply, answers = then
            return replace(moved._play(reply), answers=answers)
        return moved

    def _play(self, move: str) -> Self:
        played = turn.play(self.duel, self.duel.seat_of(self.duel.mover), move)
        return replace(self, duel=played.state, played=(*self.played, (move, list(played.events))))


def judge(puzzle: Puzzle, moves: Iterable[str] = ()) -> Attempt:
    """After the solver's own moves. Raises `IllegalMove`, also for a move after the end."""
    return reduce(Attempt.after, moves, Attempt(puzzle, puzzle.start, puzzle.answers))

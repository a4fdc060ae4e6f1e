"""What the search makes of each position of a played duel, from its mover's view alone."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Protocol

from core.games.dragon.computer.analysis import Line, analyse
from core.games.dragon.rules.state import Duel, Step, View

# Among more, a position takes longer to judge, by about the square of their number.
USUAL_DRAGONS = 8
# In so many last rounds, a search that stops just short of the count can be quite wrong.
LAST_ROUNDS, TO_THE_COUNT = 4, 40


class Move(Protocol):
    @property
    def seat(self) -> int: ...
    @property
    def move(self) -> str: ...
    @property
    def by(self) -> str: ...


class Frame(Protocol):
    """A duel and the move that led to it, as a record is replayed. The first has no move."""

    @property
    def move(self) -> Move | None: ...
    @property
    def state(self) -> Duel: ...


class Analyst:
    """Looks at moves by their numbers, and keeps each first look."""

    def __init__(
        self, frames: Sequence[Frame], positions: int, pause: Callable[[], object] = lambda: None
    ) -> None:
        """It calls `pause` before each search."""
        self._pause = pause
        self.duels = [frame.state for frame in frames]
        self.moves = {number: frame.move for number, frame in enumerate(frames) if frame.move}
        self.positions = positions
        self._lines: dict[tuple[int, tuple[str, ...]], Line] = {}

    def view(self, number: int) -> View:
        """What the mover saw before that move."""
        duel = self.duels[number - 1]
        return duel.view(duel.mover)

    def look(self, view: View, among: tuple[str, ...] = (), times: int = 1) -> Line:
        # A turn has several card steps, and less hangs on each.
        share = 1 if view.step is Step.ARENA else 2
        if view.last_round is not None and view.rounds_left <= LAST_ROUNDS:
            times = max(times, TO_THE_COUNT)
        crowding = max(1, len(view.arena) / USUAL_DRAGONS) ** 2
        self._pause()
        return analyse(view, max(1, int(times * self.positions / share / crowding)), among)

    def best(self, number: int) -> Line:
        return self._line(number, ())

    def played(self, number: int) -> Line:
        best, move = self.best(number), self.moves[number].move
        return best if best.moves[0] == move else self._line(number, (move,))

    def chance_after(self, number: int, seat: int) -> float:
        """Between the two players' own estimates, since each knows one hand."""
        duel = self.duels[number]
        if duel.outcome:
            return 0.5 if duel.outcome.winner is None else float(duel.outcome.winner == seat)
        estimates = (
            (self.moves[number].seat, self.played(number)),
            (duel.seat_of(duel.mover), self.best(number + 1)),
        )
        return fmean(line.chance if own == seat else 1 - line.chance for own, line in estimates)

    def _line(self, number: int, among: tuple[str, ...]) -> Line:
        if (number, among) not in self._lines:
            self._lines[number, among] = self.look(self.view(number), among)
        return self._lines[number, among]

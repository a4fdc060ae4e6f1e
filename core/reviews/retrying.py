"""Trying again from a turning point, against the computer. It is no match, and is not stored."""

import random
from collections.abc import Iterable, Sequence

from core.games.protocol import Event
from core.games.registry import chance_of, engine_of, policy_of
from core.refusals import Refused, Why
from core.reviews.reading import Reading


class Retry:
    """With the match's own deck, so only for a reader who could know it."""

    def __init__(self, reading: Reading, move: int, choices: Iterable[int] = ()) -> None:
        """`choices` must be an earlier `Retry`'s own: no one else picks the computer's moves."""
        if not reading.sees_hands:
            raise Refused(Why.NOT_SEATED)
        self._match, self._game = reading.match, engine_of(reading.match)
        self.point = reading.turning_point(move)
        self.state = reading.before(move)
        levels = (seat.computer for seat in self._match.seated if seat.computer)
        self.level = next(levels, reading.reviewer.opponent)
        # Each move so far by its place among the legal ones, which is short enough to send along.
        self.choices: list[int] = []
        self.played: list[tuple[str, Sequence[Event]]] = []
        for choice in choices:
            self._make(self._game.moves(self.state)[choice])

    @property
    def legal(self) -> list[str]:
        return self._game.moves(self.state) if self._game.turn(self.state) else []

    def play(self, move: str) -> None:
        """The player's move, and all that follows until they have a choice again."""
        if move not in self.legal:
            raise Refused(Why.ILLEGAL_MOVE)
        self._make(move)
        while turn := self._game.turn(self.state):
            if forced := self._game.forced_move(self.state):
                self._make(forced)
            elif turn.seat == self.point.seat:
                return
            else:
                view, rng = self._game.view(self.state, turn.seat), random.Random(len(self.choices))
                self._make(policy_of(self._match.game).computer_move(view, self.level, rng))

    def _make(self, move: str) -> None:
        turn = self._game.turn(self.state)
        assert turn, "only an unfinished game has moves"
        self.choices.append(self._game.moves(self.state).index(move))
        played = self._game.play(self.state, turn.seat, move, chance_of(self._match))
        self.state = played.state
        self.played.append((move, played.events))

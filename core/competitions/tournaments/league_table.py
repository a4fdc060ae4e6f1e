"""A league's table."""

from collections.abc import Collection, Sequence
from enum import Enum, auto
from typing import NamedTuple

WIN, DRAW = 2, 1


class Score(NamedTuple):
    """A decided pairing. With no winner and no draw, both have lost."""

    seeds: Sequence[int]
    winner: int | None
    drawn: bool = False

    def points_of(self, seed: int) -> int:
        return WIN if seed == self.winner else DRAW * self.drawn


class Line(NamedTuple):
    seed: int
    won: int
    drawn: int
    lost: int

    @property
    def points(self) -> int:
        return WIN * self.won + DRAW * self.drawn


class TieBreak(Enum):
    """What parts those who are level on points, in this order."""

    DUELS = auto()
    WINS = auto()
    SEED = auto()


def standings(players: int, scores: Sequence[Score], withdrawn: Collection[int] = ()) -> list[Line]:
    """By points, then points among those who are level, then wins, then seed.

    Whoever has withdrawn comes after all the others.
    """
    lines = [_line(seed, scores) for seed in range(1, players + 1)]
    return sorted(
        lines,
        key=lambda line: (line.seed in withdrawn, -line.points, *_tie_order(line, lines, scores)),
    )


def tie_break(one: Line, other: Line, lines: Sequence[Line], scores: Sequence[Score]) -> TieBreak:
    """What parts two lines that are level on points."""
    first, second = (_tie_order(line, lines, scores) for line in (one, other))
    return next(rule for rule, a, b in zip(list(TieBreak), first, second, strict=True) if a != b)


def _tie_order(line: Line, lines: Sequence[Line], scores: Sequence[Score]) -> tuple[int, ...]:
    level = {other.seed for other in lines if other.points == line.points}
    among = (s for s in scores if line.seed in s.seeds and level.issuperset(s.seeds))
    return -sum(score.points_of(line.seed) for score in among), -line.won, line.seed


def _line(seed: int, scores: Sequence[Score]) -> Line:
    points = [score.points_of(seed) for score in scores if seed in score.seeds]
    return Line(seed, points.count(WIN), points.count(DRAW), points.count(0))

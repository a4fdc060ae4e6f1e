"""A league's table."""

from collections.abc import Collection, Sequence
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


def standings(players: int, scores: Sequence[Score], withdrawn: Collection[int] = ()) -> list[Line]:
    """By points, then points among those who are level, then wins, then seed.

    Whoever has withdrawn comes after all the others.
    """
    lines = [_line(seed, scores) for seed in range(1, players + 1)]

    def rank(line: Line) -> tuple[int, ...]:
        level = {other.seed for other in lines if other.points == line.points}
        among = (s for s in scores if line.seed in s.seeds and level.issuperset(s.seeds))
        head_to_head = sum(score.points_of(line.seed) for score in among)
        return line.seed in withdrawn, -line.points, -head_to_head, -line.won, line.seed

    return sorted(lines, key=rank)


def _line(seed: int, scores: Sequence[Score]) -> Line:
    points = [score.points_of(seed) for score in scores if seed in score.seeds]
    return Line(seed, points.count(WIN), points.count(DRAW), points.count(0))

"""What a game for two offers so that its finished matches can be reviewed."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, Protocol

from core.games.protocol import Json


class TurningPoint(NamedTuple):
    """Its position is the one before move number `move`. Its words are plain text."""

    move: int
    seat: int
    played: str
    better: str
    # The seat's chance of winning with each.
    chance_played: float
    chance_better: float
    played_in_words: str
    better_in_words: str
    why: str
    # Whether it tells of what only that seat could see.
    hidden: bool


class LuckyTurn(NamedTuple):
    """Good or bad. It tells of what only that seat could see."""

    move: int
    seat: int
    in_words: str


class Findings(NamedTuple):
    """Each is in the order of play."""

    # Seat 0's chance of winning after some moves, by their numbers. The start is 0.
    chances: dict[int, float]
    turning_points: Sequence[TurningPoint]
    luck: Sequence[LuckyTurn]


class Chart(NamedTuple):
    # Seat 0's chance at the start and after each turn.
    chances: Sequence[float]
    # For each turning point, its place among those.
    marks: Sequence[int]


class Reviewer(Protocol):
    # The computer's level for trying again, after a match between people.
    opponent: str

    def make(self, frames: Iterable[Any], progress: Callable[[float], None]) -> Json:
        """From a record's replay, in no language. Live play waits between calls of `progress`."""

    def findings(self, review: Json) -> Findings:
        """In the active language."""

    def draw_chart(self, view: Any, names: Sequence[str], chart: Chart) -> bytes:
        """`view` is the public's, and `names` are by seat."""

    def draw_turning_point(
        self, view: Any, names: Sequence[str], point: TurningPoint, chart: Chart, place: int
    ) -> bytes:
        """The board before it, with both moves. `place` is its own among the chart's marks."""

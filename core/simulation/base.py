"""What a game must offer to be simulated."""

import random
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

if TYPE_CHECKING:
    from core.simulation.matches import Match
    from core.simulation.series import Series


class BadSeries(ValueError):
    """Says in one line which option is wrong."""


class Options(NamedTuple):
    players: str | None
    quick: bool
    seats: int | None
    ruleset: int


class Summary(Protocol):
    def add(self, match: "Match") -> None: ...

    def lines(self) -> list[str]: ...


class Simulator(Protocol):
    name: str
    newest_ruleset: int = 1
    # The names that --players takes.
    players: tuple[str, ...] = ()

    def table(self, options: Options) -> tuple[Mapping[str, Any], tuple[str, ...]]:
        """The settings and the seats' names. Raises `BadSeries`."""

    def title(self, series: "Series") -> str: ...

    def file_label(self, series: "Series") -> str:
        """All that decides a match, beside the game, the seed and its number."""

    def move(self, state: Any, player: str, rng: random.Random) -> str:
        """For the player on turn."""

    def kind_of_decision(self, state: Any) -> str | None:
        """What decision times are grouped by. None if there is nothing to decide."""

    def summary(self, series: "Series") -> Summary: ...

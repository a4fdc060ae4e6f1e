"""What a game must offer to be simulated."""

import random
import signal
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from multiprocessing import Pool
from typing import Any, NamedTuple, Protocol, TypeVar

from core.games.protocol import Event, Json

T = TypeVar("T")


class BadSeries(ValueError):
    """Says in one line which option is wrong."""


class Options(NamedTuple):
    players: str | None
    quick: bool
    seats: int | None
    ruleset: int


@dataclass(frozen=True)
class Series:
    game: str
    settings: Mapping[str, Any]
    # The seats' names. Where there is a choice of players, each names one.
    seats: tuple[str, ...]
    matches: int
    seed: int


@dataclass(frozen=True)
class SimulatedMatch:
    number: int
    record: Json
    end: Any
    events: list[Event]
    # Seconds of processor time for each decision, by player and kind of step.
    thinking: dict[str, list[float]]


class Summary(Protocol):
    def add(self, match: SimulatedMatch) -> None: ...

    def lines(self) -> list[str]: ...


class Simulator(Protocol):
    name: str
    newest_ruleset: int = 1
    # The names that --players takes.
    players: tuple[str, ...] = ()

    def table(self, options: Options) -> tuple[Mapping[str, Any], tuple[str, ...]]:
        """The settings and the seats' names. Raises `BadSeries`."""

    def title(self, series: Series) -> str: ...

    def file_label(self, series: Series) -> str:
        """All that decides a match, beside the game, the seed and its number."""

    def move(self, state: Any, player: str, rng: random.Random) -> str:
        """For the player on turn."""

    def kind_of_decision(self, state: Any) -> str | None:
        """What decision times are grouped by. None if there is nothing to decide."""

    def summary(self, series: Series) -> Summary: ...


def in_processes(play: Callable[[int], T], numbers: range, jobs: int) -> Iterator[T]:
    """The results come in order."""
    if jobs == 1:
        yield from map(play, numbers)
        return
    # Ctrl-C reaches every process. Only this one should answer it.
    with Pool(min(jobs, len(numbers)), signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(play, numbers)

"""What to simulate."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from core.simulation.base import BadSeries, Options
from core.simulation.registry import SIMULATORS

# A seed is part of each record's file name.
SEED_DIGITS = 40


@dataclass(frozen=True)
class Series:
    game: str
    settings: Mapping[str, Any]
    # The seats' names. Where there is a choice of players, each names one.
    seats: tuple[str, ...]
    matches: int
    seed: int

    @property
    def title(self) -> str:
        what = SIMULATORS[self.game].title(self)
        matches = f"{self.matches} match{'es' * (self.matches != 1)}"
        return f"{what}: {matches}, seed {self.seed}. Intervals are 95%."

    def file_name(self, number: int) -> str:
        """Holds all that decides the match, so that no different record is ever overwritten."""
        table = SIMULATORS[self.game].file_label(self)
        return f"{self.game}-{table}-seed{self.seed}-{number:05}.json"


def series_of(
    game: str,
    matches: int,
    seed: int,
    *,
    players: str | None = None,
    quick: bool = False,
    seats: int | None = None,
    ruleset: int = 1,
) -> Series:
    if matches < 1:
        raise BadSeries("--matches must be at least 1.")
    if abs(seed) >= 10**SEED_DIGITS:
        raise BadSeries(f"--seed can have at most {SEED_DIGITS} digits.")
    settings, names = SIMULATORS[game].table(Options(players, quick, seats, ruleset))
    return Series(game, settings, names, matches, seed)

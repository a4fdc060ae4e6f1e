"""What to simulate."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from core.games.chinchirorin.game import CHINCHIRORIN
from core.games.dragon.game import DRAGON
from core.games.dragon.state import QUICK
from core.games.records.errors import quoted
from core.simulation.players import DRAGON_PLAYERS

DEFAULT_PLAYERS = "easy,easy"
DEFAULT_DICE_SEATS = 4
# A seed is part of each record's file name.
SEED_DIGITS = 40


class BadSeries(ValueError):
    """Says in one line which option is wrong."""


@dataclass(frozen=True)
class Series:
    game: str
    settings: Mapping[str, Any]
    # The seats' names. In Dragon each is a key of DRAGON_PLAYERS.
    seats: tuple[str, ...]
    matches: int
    seed: int

    @property
    def title(self) -> str:
        if self.game == DRAGON.name:
            what = f"Five Elements Dragon, {self._length} game, {' against '.join(self.seats)}"
        else:
            what = f"Chinchirorin, {len(self.seats)} seats"
        matches = f"{self.matches} match{'es' * (self.matches != 1)}"
        return f"{what}: {matches}, seed {self.seed}. Intervals are 95%."

    def file_name(self, number: int) -> str:
        """Holds all that decides the match, so that no different record is ever overwritten."""
        if self.game == DRAGON.name:
            table = "-".join([self._length, *self.seats])
        else:
            table = f"{len(self.seats)}seats"
        return f"{self.game}-{table}-seed{self.seed}-{number:05}.json"

    @property
    def _length(self) -> str:
        return "quick" if self.settings == QUICK.to_json() else "full"


def series_of(
    game: str,
    matches: int,
    seed: int,
    *,
    players: str | None = None,
    quick: bool = False,
    seats: int | None = None,
) -> Series:
    if matches < 1:
        raise BadSeries("--matches must be at least 1.")
    if abs(seed) >= 10**SEED_DIGITS:
        raise BadSeries(f"--seed can have at most {SEED_DIGITS} digits.")
    if game == DRAGON.name:
        if seats is not None:
            raise BadSeries("--seats is for chinchirorin. Name Dragon's two seats with --players.")
        settings = QUICK.to_json() if quick else DRAGON.default_settings
        names = _duellists(DEFAULT_PLAYERS if players is None else players)
        return Series(game, settings, names, matches, seed)
    if players is not None or quick:
        raise BadSeries("--players and --quick are for dragon. Size a dice table with --seats.")
    names = _throwers(DEFAULT_DICE_SEATS if seats is None else seats)
    return Series(game, CHINCHIRORIN.default_settings, names, matches, seed)


def _duellists(players: str) -> tuple[str, ...]:
    names = tuple(name.strip().lower() for name in players.split(","))
    if len(names) != DRAGON.max_seats:
        raise BadSeries("--players takes two names with a comma between, as in hard,normal.")
    for name in names:
        if name not in DRAGON_PLAYERS:
            raise BadSeries(f"No player {quoted(name)}. Choose from {', '.join(DRAGON_PLAYERS)}.")
    return names


def _throwers(seats: int) -> tuple[str, ...]:
    fewest, most = CHINCHIRORIN.min_seats, CHINCHIRORIN.max_seats
    if not fewest <= seats <= most:
        raise BadSeries(f"--seats must be from {fewest} to {most}.")
    return tuple(f"Seat {seat}" for seat in range(seats))

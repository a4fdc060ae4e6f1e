"""What to simulate."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from core.games.chinchirorin.game import CHINCHIRORIN
from core.games.dragon.game import DRAGON
from core.games.dragon.rulesets import CLASSIC, RULE_SETS
from core.games.dragon.settings import Settings, preset
from core.games.records.errors import quoted
from core.simulation.players import PLAYERS_BY_RULESET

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
            game = f"rule set {self._duel.ruleset}, {self._length} game"
            what = f"Five Elements Dragon, {game}, {' against '.join(self.seats)}"
        else:
            what = f"Chinchirorin, {len(self.seats)} seats"
        matches = f"{self.matches} match{'es' * (self.matches != 1)}"
        return f"{what}: {matches}, seed {self.seed}. Intervals are 95%."

    def file_name(self, number: int) -> str:
        """Holds all that decides the match, so that no different record is ever overwritten."""
        if self.game == DRAGON.name:
            rules = [] if self._duel.rules is CLASSIC else [f"rules{self._duel.ruleset}"]
            table = "-".join([*rules, self._length, *self.seats])
        else:
            table = f"{len(self.seats)}seats"
        return f"{self.game}-{table}-seed{self.seed}-{number:05}.json"

    @property
    def _duel(self) -> Settings:
        return Settings.from_json(self.settings)

    @property
    def _length(self) -> str:
        return "quick" if self._duel.is_quick else "full"


def series_of(
    game: str,
    matches: int,
    seed: int,
    *,
    players: str | None = None,
    quick: bool = False,
    seats: int | None = None,
    ruleset: int = CLASSIC.number,
) -> Series:
    if matches < 1:
        raise BadSeries("--matches must be at least 1.")
    if abs(seed) >= 10**SEED_DIGITS:
        raise BadSeries(f"--seed can have at most {SEED_DIGITS} digits.")
    if game == DRAGON.name:
        if seats is not None:
            raise BadSeries("--seats is for chinchirorin. Name Dragon's two seats with --players.")
        if ruleset not in RULE_SETS:
            raise BadSeries(f"--ruleset must be {' or '.join(map(str, RULE_SETS))}.")
        names = _duellists(DEFAULT_PLAYERS if players is None else players, ruleset)
        return Series(game, preset(ruleset, quick=quick).to_json(), names, matches, seed)
    if ruleset != 1:
        raise BadSeries("--ruleset is for dragon. Chinchirorin has only rule set 1.")
    if players is not None or quick:
        raise BadSeries("--players and --quick are for dragon. Size a dice table with --seats.")
    names = _throwers(DEFAULT_DICE_SEATS if seats is None else seats)
    return Series(game, CHINCHIRORIN.default_settings, names, matches, seed)


def _duellists(players: str, ruleset: int) -> tuple[str, ...]:
    names = tuple(name.strip().lower() for name in players.split(","))
    if len(names) != DRAGON.max_seats:
        raise BadSeries("--players takes two names with a comma between, as in hard,normal.")
    known = PLAYERS_BY_RULESET[ruleset]
    for name in names:
        if name not in known:
            choice = f"Choose from {', '.join(known)} under rule set {ruleset}."
            raise BadSeries(f"No player {quoted(name)}. {choice}")
    return names


def _throwers(seats: int) -> tuple[str, ...]:
    fewest, most = CHINCHIRORIN.min_seats, CHINCHIRORIN.max_seats
    if not fewest <= seats <= most:
        raise BadSeries(f"--seats must be from {fewest} to {most}.")
    return tuple(f"Seat {seat}" for seat in range(seats))

"""Seating and playing a simulated dice table."""

import random
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from core.games.chinchirorin.game import CHINCHIRORIN
from core.games.chinchirorin.rules import THROW
from core.simulation.base import BadSeries, Options, Simulator, Summary
from core.simulation.chinchirorin.summary import DiceSummary

if TYPE_CHECKING:
    from core.simulation.series import Series

DEFAULT_DICE_SEATS = 4


class DiceSimulator(Simulator):
    name = CHINCHIRORIN.name

    def table(self, options: Options) -> tuple[Mapping[str, Any], tuple[str, ...]]:
        if options.ruleset != self.newest_ruleset:
            raise BadSeries("--ruleset is for dragon. Chinchirorin has only rule set 1.")
        if options.players is not None or options.quick:
            raise BadSeries("--players and --quick are for dragon. Size a dice table with --seats.")
        seats = DEFAULT_DICE_SEATS if options.seats is None else options.seats
        fewest, most = CHINCHIRORIN.min_seats, CHINCHIRORIN.max_seats
        if not fewest <= seats <= most:
            raise BadSeries(f"--seats must be from {fewest} to {most}.")
        return CHINCHIRORIN.default_settings, tuple(f"Seat {seat}" for seat in range(seats))

    def title(self, series: "Series") -> str:
        return f"Chinchirorin, {len(series.seats)} seats"

    def file_label(self, series: "Series") -> str:
        return f"{len(series.seats)}seats"

    def move(self, state: Any, player: str, rng: random.Random) -> str:
        return THROW

    def kind_of_decision(self, state: Any) -> None:
        return None

    def summary(self, series: "Series") -> Summary:
        return DiceSummary(series)

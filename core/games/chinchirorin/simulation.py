"""A simulated dice table, and its results beside the exact odds."""

import random
from collections import Counter
from collections.abc import Mapping
from math import sqrt
from typing import Any

from core.games.chinchirorin.game import CHINCHIRORIN
from core.games.chinchirorin.rules.hands import Hand, Kind, hand_of_go
from core.games.chinchirorin.rules.odds import odds
from core.games.chinchirorin.rules.pay_table import PayTable
from core.games.chinchirorin.rules.rounds import THROW
from core.games.figures import Z_95, spread, table, wilson
from core.games.simulator import BadSeries, Options, Series, SimulatedMatch, Simulator, Summary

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

    def title(self, series: Series) -> str:
        return f"Chinchirorin, {len(series.seats)} seats"

    def file_label(self, series: Series) -> str:
        return f"{len(series.seats)}seats"

    def move(self, state: Any, player: str, rng: random.Random) -> str:
        return THROW

    def kind_of_decision(self, state: Any) -> None:
        return None

    def summary(self, series: Series) -> Summary:
        return DiceSummary(series)


class DiceSummary:
    def __init__(self, series: Series) -> None:
        self.pay_table = PayTable.from_json(series.settings)
        self.opponents = len(series.seats) - 1
        self.hands: Counter[Hand] = Counter()
        self.rounds: Counter[int] = Counter()
        # How many rounds gave the banker each sum of points.
        self.gains: Counter[int] = Counter()

    def add(self, match: "SimulatedMatch") -> None:
        bankers: dict[int, int] = {}
        gains: dict[int, int] = {}
        for event in match.events:
            if event["kind"] == "threw":
                self.hands[hand_of_go(event["throws"])] += 1
                # The banker throws first in every round.
                banker = bankers.setdefault(event["round"], event["seat"])
                won = sum(paid if to == banker else -paid for _, to, paid in event["paid"])
                gains[event["round"]] = gains.get(event["round"], 0) + won
        self.rounds[len(gains)] += 1
        self.gains.update(gains.values())

    def lines(self) -> list[str]:
        exact = odds(self.pay_table)
        goes, rounds = self.hands.total(), self.gains.total()
        rows = [("Hand", "  exact     seen")]
        for hand, chance in exact.hands.items():
            low, high = wilson(self.hands[hand], goes)
            seen = f"{self.hands[hand] / goes:7.2%}  ({low:.2%} to {high:.2%})"
            rows.append((_name(hand), f"{float(chance):7.2%}  {seen}"))
        edge, margin = self._edge()
        seen = f"{edge:7.2%}  ({edge - margin:.2%} to {edge + margin:.2%})"
        return table(
            [
                *rows,
                ("", ""),
                ("Banker's edge", f"{float(exact.banker_edge):7.2%}  {seen}"),
                ("Goes", str(goes)),
                ("Rounds", str(rounds)),
                ("Rounds a match", spread(self.rounds)),
            ]
        )

    def _edge(self) -> tuple[float, float]:
        """The mean gain per opponent and round, in rates, and its 95% margin."""
        rounds = self.gains.total()
        mean = sum(gain * times for gain, times in self.gains.items()) / rounds
        squares = sum((gain - mean) ** 2 * times for gain, times in self.gains.items())
        stake = self.pay_table.rate * self.opponents
        return mean / stake, Z_95 * sqrt(squares / (rounds - 1) / rounds) / stake


def _name(hand: Hand) -> str:
    return f"{hand.kind} {hand.face}" if hand.kind in (Kind.ZOROME, Kind.POINT) else hand.kind

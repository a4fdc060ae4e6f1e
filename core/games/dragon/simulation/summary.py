"""What a series of Dragon matches says about the players' strength and the game's balance."""

from collections import Counter
from typing import TYPE_CHECKING

from core.games.dragon.rules.arena import Side
from core.games.dragon.rules.ending import FIVE_TOWERS
from core.games.dragon.rules.state import Duel
from core.games.figures import share, spread, table
from core.games.protocol import Event

if TYPE_CHECKING:
    from core.games.simulator import Series
    from core.games.simulator import SimulatedMatch as Match

GIANT = 8
GROWTH = ("grew", "fused")


class DuelSummary:
    def __init__(self, series: "Series") -> None:
        self.seats = series.seats
        self.matches = 0
        self.wins: Counter[int] = Counter()
        self.south_wins = 0
        self.reasons: Counter[str] = Counter()
        # Of the matches in which a dragon grew into a giant, whether the first to do so won.
        self.first_giants: Counter[bool] = Counter()
        self.first_summoners: Counter[bool] = Counter()
        self.wipe_outs = 0
        self.turns: Counter[int] = Counter()
        self.highest_levels: Counter[int] = Counter()
        self.summons = 0
        # In how many matches each kind of event happened at all.
        self.seen: Counter[str] = Counter()

    def add(self, match: "Match") -> None:
        duel: Duel = match.end
        assert duel.outcome is not None
        self.matches += 1
        self.reasons[duel.outcome.reason] += 1
        if (winner := duel.outcome.winner) is not None:
            self.wins[winner] += 1
            self.south_wins += duel.side_of(winner) is Side.SOUTH
        giants = (e["seat"] for e in match.events if e["kind"] in GROWTH and _level(e) >= GIANT)
        if (first := next(giants, None)) is not None:
            self.first_giants[first == winner] += 1
        summoners = (event["seat"] for event in match.events if event["kind"] == "summoned")
        if (first := next(summoners, None)) is not None:
            self.first_summoners[first == winner] += 1
        self.wipe_outs += len({dragon.side for dragon in duel.arena.values()}) < len(Side)
        self.turns[duel.turn_number] += 1
        self.highest_levels[max(map(_level, match.events))] += 1
        self.summons += len(duel.summoned)
        self.seen.update({event["kind"] for event in match.events})

    def lines(self) -> list[str]:
        matches = self.matches
        wins = [
            (f"Seat {seat} ({name}) wins", share(self.wins[seat], matches))
            for seat, name in enumerate(self.seats)
        ]
        return table(
            [
                *wins,
                ("Draws", share(self.reasons["draw"], matches)),
                ("South's share of wins", share(self.south_wins, self.wins.total())),
                ("Won by five towers", share(self.reasons[FIVE_TOWERS], matches)),
                ("Won on more towers", share(self.reasons["towers"], matches)),
                ("Won on levels", share(self.reasons["levels"], matches)),
                (
                    f"First to grow to level {GIANT} wins",
                    share(self.first_giants[True], self.first_giants.total()),
                ),
                (
                    "First to summon wins",
                    share(self.first_summoners[True], self.first_summoners.total()),
                ),
                ("A side left with no dragon", share(self.wipe_outs, matches)),
                ("Matches with a rebirth", share(self.seen["reborn"], matches)),
                ("Matches with a fusion", share(self.seen["fused"], matches)),
                ("Length in turns", spread(self.turns)),
                ("Highest level in a match", spread(self.highest_levels)),
                ("Dragons summoned a side", f"mean {self.summons / matches / len(Side):.1f}"),
            ]
        )


def _level(event: Event) -> int:
    """Every way of gaining a level is an event that shows the dragon, or the blow that fed it."""
    levels: list[int] = [0, *event.get("dragon", ())[1:], *event.get("blow", ())]
    return max(levels)

"""What the computer thinks things are worth. `dragonbowl fit_dragon` writes the file."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, Self

from core.games.dragon.computer.standard.features import NAMES
from core.games.dragon.computer.standard.judge import Judge
from core.games.dragon.rules.state import View
from core.games.protocol import Json

FILE = Path(__file__).with_name("weights.json")
# What the deck loses in a round of ordinary play.
CARDS_A_ROUND = 2
FADE_A_ROUND = 0.85

# A card's copies in the hand, in one's own pile and in the opponent's.
Spread = tuple[int, int, int]


class Weights(NamedTuple):
    # For each feature, long before the count and in the last round.
    early: tuple[float, ...]
    late: tuple[float, ...]
    # The chances that we, and that the opponent, will soon summon a card so spread.
    odds: Mapping[Spread, tuple[float, float]]

    def judge(self, view: View) -> Judge:
        share = lateness(view)
        blend = [a + share * (z - a) for a, z in zip(self.early, self.late, strict=True)]
        return Judge(blend, view.settings.growth_cap)

    @classmethod
    def from_json(cls, saved: Json) -> Self:
        early, late = zip(*(saved["features"][name] for name in NAMES), strict=True)
        odds = {(int(k[0]), int(k[1]), int(k[2])): tuple(v) for k, v in saved["odds"].items()}
        return cls(early, late, odds)

    def to_json(self) -> Json:
        return {
            "features": {
                name: pair for name, *pair in zip(NAMES, self.early, self.late, strict=True)
            },
            "odds": {"".join(map(str, key)): list(pair) for key, pair in sorted(self.odds.items())},
        }


def lateness(view: View) -> float:
    """From near 0 while the count is far off, to 1 in the last round."""
    rounds = view.rounds_left
    if view.last_round is None:
        rounds = min(rounds, view.deck_size // CARDS_A_ROUND + view.settings.arena_rounds + 1)
    return FADE_A_ROUND ** (rounds - 1)


FITTED = Weights.from_json(json.loads(FILE.read_text(encoding="utf-8")))

"""What the computer thinks things are worth. `dragonbowl fit_dragon` writes the file."""

import json
from collections.abc import Mapping
from math import tanh
from pathlib import Path
from typing import NamedTuple, Self

from core.games.dragon.computer.features import Feature
from core.games.dragon.rules.state import View
from core.games.protocol import Json

FILE = Path(__file__).with_name("weights.json")
NAMES = tuple(feature.name.lower() for feature in Feature)
# What the deck loses in a round of ordinary play.
CARDS_A_ROUND = 2
FADE_A_ROUND = 0.85


class Weights(NamedTuple):
    # For each feature, in hundredths of log-odds: long before the count, and in the last round.
    early: tuple[float, ...]
    late: tuple[float, ...]
    # What a search's score is multiplied by to give the log-odds of winning.
    confidence: float = 1

    def blended(self, view: View) -> list[float]:
        share = lateness(view)
        return [a + share * (z - a) for a, z in zip(self.early, self.late, strict=True)]

    @classmethod
    def from_json(cls, saved: Json) -> Self:
        early, late = zip(*(saved[name] for name in NAMES), strict=True)
        return cls(early, late, saved["confidence"])

    def to_json(self) -> Json:
        pairs = {name: pair for name, *pair in zip(NAMES, self.early, self.late, strict=True)}
        return pairs | {"confidence": self.confidence}


def lateness(view: View) -> float:
    """From near 0 while the count is far off, to 1 in the last round."""
    rounds = view.rounds_left
    if view.last_round is None:
        rounds = min(rounds, view.deck_size // CARDS_A_ROUND + view.settings.arena_rounds + 1)
    return FADE_A_ROUND ** (rounds - 1)


def chance_of(log_odds: float) -> float:
    return (1 + tanh(log_odds / 2)) / 2


def loads(text: str) -> Mapping[int, Weights]:
    return {int(ruleset): Weights.from_json(saved) for ruleset, saved in json.loads(text).items()}


def dumps(weights: Mapping[int, Weights]) -> str:
    """JSON with one weight a line."""
    parts = [
        f' "{ruleset}": {{\n'
        + ",\n".join(f'  "{name}": {json.dumps(pair)}' for name, pair in each.to_json().items())
        for ruleset, each in weights.items()
    ]
    return "{\n" + "\n },\n".join(parts) + "\n }\n}\n"


# By rule set.
FITTED = loads(FILE.read_text(encoding="utf-8"))

"""Generations of self-play, each fitted to the matches played with the weights before it."""

import json
import random
from collections import Counter
from collections.abc import Iterator

from core.games.dragon.computer.standard.weights import Spread, Weights
from core.games.dragon.rules.settings import STANDARD_FULL, STANDARD_QUICK
from core.games.dragon.simulation.fitting.guess import FIRST_GUESS
from core.games.dragon.simulation.fitting.regression import regress
from core.games.dragon.simulation.fitting.selfplay import Lessons, self_play

# These give the weights that are shipped.
SEED, GENERATIONS, MATCHES = 2, 4, 150

# How hard a weight is held to its last value, for its size in the first guess.
PULL = 10
# The old odds count as this many sightings, so that a rare spread keeps them.
SIGHTINGS = 200


def fit(seed: int, generations: int, matches: int) -> Iterator[Weights]:
    """The weights after each generation."""
    weights = FIRST_GUESS
    pulls = [PULL / (10 + max(pair)) ** 2 for pair in zip(*FIRST_GUESS[:2], strict=True)] * 2
    for generation in range(generations):
        lessons = Lessons([], [], Counter())
        for number in range(matches):
            settings = (STANDARD_FULL, STANDARD_QUICK)[number % 2]
            self_play(settings, weights, random.Random(f"{seed}:{generation}:{number}"), lessons)
        fitted = regress(lessons.rows, lessons.targets, weights.early + weights.late, pulls)
        both, half = tuple(round(each, 1) for each in fitted), len(fitted) // 2
        odds = {spread: _odds(spread, weights, lessons) for spread in weights.odds}
        weights = Weights(both[:half], both[half:], odds)
        yield weights


def _odds(spread: Spread, weights: Weights, lessons: Lessons) -> tuple[float, float]:
    seen = SIGHTINGS + sum(lessons.fates[spread, fate] for fate in (0, 1, None))
    hope, fear = (
        round((SIGHTINGS * before + lessons.fates[spread, side]) / seen, 3)
        for side, before in enumerate(weights.odds[spread])
    )
    return hope, fear


def dumps(weights: Weights) -> str:
    """JSON with one weight a line."""
    parts = [
        f' "{part}": {{\n' + ",\n".join(f'  "{k}": {json.dumps(v)}' for k, v in rows.items())
        for part, rows in weights.to_json().items()
    ]
    return "{\n" + "\n },\n".join(parts) + "\n }\n}\n"

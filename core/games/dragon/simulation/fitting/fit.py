"""Generations of self-play, each fitted to the matches played with the weights before it."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from statistics import fmean

from core.games.dragon.computer.weights import Weights
from core.games.dragon.rules.rulesets import CLASSIC, STANDARD
from core.games.dragon.simulation.fitting.guess import FIRST_GUESS
from core.games.dragon.simulation.fitting.regression import regress
from core.games.dragon.simulation.fitting.selfplay import Lessons, self_play
from core.games.simulator import in_processes

# These give the weights that are shipped.
SEED, GENERATIONS, MATCHES = 2, 8, 400
# Few play the classic rules, which get a part of the matches.
FOR_CLASSIC = 4
# By rule set: how hard a weight is held to its last value. Fewer matches need a firmer hold.
PULLS = {CLASSIC.number: 0.01, STANDARD.number: 0.0002}


def fit(
    ruleset: int, seed: int, generations: int, matches: int, jobs: int = 1
) -> Iterator[Weights]:
    """After each generation, the mean of the later half so far, since one alone is noisy."""
    weights, pull = FIRST_GUESS[ruleset], PULLS[ruleset]
    if ruleset == CLASSIC.number:
        matches = -(-matches // FOR_CLASSIC)
    earlier, fitted = Lessons([], [], [], []), []
    for generation in range(generations):
        play = partial(self_play, ruleset, weights, f"{seed}:{generation}")
        columns = zip(*in_processes(play, range(matches), jobs), strict=True)
        new = Lessons(*(list(chain(*column)) for column in columns))
        # Two generations together give steadier weights than one.
        rows, targets = new.rows + earlier.rows, new.targets + earlier.targets
        both = [
            round(each, 1) for each in regress(rows, targets, weights.early + weights.late, pull)
        ]
        [confidence] = regress(
            new.forecasts + earlier.forecasts, new.results + earlier.results, [1], 1
        )
        half, earlier = len(both) // 2, new
        weights = Weights(tuple(both[:half]), tuple(both[half:]), round(confidence, 2))
        fitted.append(weights)
        yield mean_of(fitted[len(fitted) // 2 :])


def mean_of(several: Sequence[Weights]) -> Weights:
    early, late, confidence = zip(*several, strict=True)
    return Weights(
        tuple(round(fmean(each), 1) for each in zip(*early, strict=True)),
        tuple(round(fmean(each), 1) for each in zip(*late, strict=True)),
        round(fmean(confidence), 2),
    )

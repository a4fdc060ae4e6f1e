"""The fitted weights against the guess that the fit starts from, with the same search.

Each deal is played from both seats, and half are quick games. A draw counts as half.
"""

import os
import random
from functools import partial
from math import sqrt
from statistics import fmean, stdev

from core.games.chance import SECRET_BYTES, Chance
from core.games.dragon.computer.level import STYLES, Level
from core.games.dragon.computer.player import decide
from core.games.dragon.rules import turn
from core.games.dragon.rules.settings import preset
from core.games.dragon.simulation.fitting.guess import FIRST_GUESS
from core.games.simulator import in_processes
from tests.benchmarks.figures import at_least

DEALS = 200
FITTED = STYLES[Level.HARD]._replace(positions=1_500)


def measure():
    for ruleset in FIRST_GUESS:
        share, doubt = compare(FITTED, FITTED._replace(weights=FIRST_GUESS), ruleset, DEALS)
        what = f"rule set {ruleset}: wins of {2 * DEALS}, at least"
        yield at_least(what, share - doubt, 50, "%", 1, f"({share:.1f}% ± {doubt:.1f})")


def compare(ours, theirs, ruleset, deals):
    """Our share of wins in percent, and its 95% interval's half."""
    play = partial(_from_both_seats, ours, theirs, ruleset)
    shares = list(in_processes(play, range(deals), os.cpu_count()))
    return 100 * fmean(shares), 196 * stdev(shares) / sqrt(deals)


def _from_both_seats(ours, theirs, ruleset, deal):
    results = []
    for seat in range(2):
        rng = random.Random(f"weights {deal}")
        settings = preset(ruleset, quick=bool(deal % 2))
        duel = turn.start(settings, Chance(rng.randbytes(SECRET_BYTES), ""))
        while not duel.outcome:
            mover = duel.seat_of(duel.mover)
            move = decide(duel.view(duel.mover), ours if mover == seat else theirs, rng)
            duel = turn.play(duel, mover, move).state
        results.append(0.5 if duel.outcome.winner is None else duel.outcome.winner == seat)
    return fmean(results)

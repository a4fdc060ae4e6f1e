"""One match of the computer against itself, and what can be learnt from it."""

import random
from typing import NamedTuple

from core.games.chance import SECRET_BYTES, Chance
from core.games.dragon.computer.level import Style
from core.games.dragon.computer.player import decide, think
from core.games.dragon.computer.weights import Weights, chance_of, lateness
from core.games.dragon.rules import turn
from core.games.dragon.rules.arena import Side
from core.games.dragon.rules.moves import legal_marches
from core.games.dragon.rules.settings import preset
from core.games.dragon.rules.state import Step
from core.games.dragon.simulation.exploits import giant_walks

POSITIONS = 1_500
# A few moves at random bring up positions that the weights so far would avoid.
AT_RANDOM = 0.02
# In this share of matches one side builds a giant, which takes too many moves to come by chance.
BUILDING = 0.3
# The λ of temporal-difference learning: how far a position is judged by what came much later.
HINDSIGHT = 0.94
# A search that says more than this has seen the end.
SURE = 50


class Lessons(NamedTuple):
    # Each quiet position's features, early then late, and the mover's chance in hindsight.
    rows: list[list[float]]
    targets: list[float]
    # What each search said in log-odds, and the mover's result.
    forecasts: list[list[float]]
    results: list[float]


def self_play(ruleset: int, weights: Weights, seed: str, number: int) -> Lessons:
    """Odd numbers are quick games."""
    settings, rng = preset(ruleset, quick=bool(number % 2)), random.Random(f"{seed}:{number}")
    builder = rng.choice(list(Side)) if rng.random() < BUILDING else None
    builds_until = rng.randint(1, settings.card_rounds)
    style = Style(POSITIONS, weights={settings.ruleset: weights._replace(confidence=1)})
    duel = turn.start(settings, Chance(rng.randbytes(SECRET_BYTES), ""))
    turns: list[tuple[list[float], float, bool]] = []
    while not duel.outcome:
        view = duel.view(duel.mover)
        if view.step is Step.ARENA:
            thought = think(view, style)
            move, forecast = thought.best_march(rng), thought.log_odds()
            # The search does not stop in the middle of a fight, so those are not learnt from.
            quiet = "x" not in move and abs(forecast) < SURE
            late, values = lateness(view), thought.features() if quiet else []
            row = [value * share / 100 for share in (1 - late, late) for value in values]
            if strayed := rng.random() < AT_RANDOM:
                move = str(rng.choice([move, *legal_marches(view)]))
            elif view.mover is builder and view.round <= builds_until and quiet:
                walks, _ = giant_walks(view)
                if strayed := bool(walks) and move not in walks:
                    move = think(view, style).best_march(rng, walks)
            turns.append((row, forecast, strayed))
        else:
            move = decide(view, style, rng)
        duel = turn.play(duel, duel.seat_of(duel.mover), move).state

    lessons, winner = Lessons([], [], [], []), duel.outcome.winner
    target = result = 0.5 if winner is None else float(winner == duel.seat_of(duel.mover))
    for row, forecast, strayed in reversed(turns):
        target += (chance_of(forecast) - target) * (1 if strayed else 1 - HINDSIGHT)
        if row:
            lessons.rows.append(row)
            lessons.targets.append(target)
        if abs(forecast) < SURE:
            lessons.forecasts.append([forecast])
            lessons.results.append(result)
        target, result = 1 - target, 1 - result
    return lessons

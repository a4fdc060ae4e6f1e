"""Taps for a Dragon turn in a player's panel, to make the normal computer's choices."""

import random
from collections import Counter
from statistics import mean

from bot.games.dragon.chat.buttons import turn_rows
from core.games.chance import Chance
from core.games.dragon.computer import Level, choose
from core.games.dragon.game import DRAGON
from core.games.dragon.rules.settings import preset
from tests.benchmarks.figures import at_most
from tests.bot.games.dragon.keyboards import taps_by_move

# With 20, the mean is uncertain by about a tenth of a tap.
MATCHES = 80
TARGET = 3.5


def taps_by_turn(settings, seed):
    """A forced move takes none."""
    chance, rng, taps = Chance(seed.to_bytes(32), ""), random.Random(seed), Counter()
    state = DRAGON.start(settings.to_json(), 2, chance)
    while turn := DRAGON.turn(state):
        forced, view = DRAGON.forced_move(state), DRAGON.view(state, turn.seat)
        move = forced or choose(view, Level.NORMAL, rng)
        taps[turn.number] += 0 if forced else taps_by_move(view, turn_rows(view))[move]
        state = DRAGON.play(state, turn.seat, move, chance).state
    return taps.values()


def measure():
    for name, quick in (("full", False), ("quick", True)):
        taps = [n for seed in range(MATCHES) for n in taps_by_turn(preset(2, quick=quick), seed)]
        yield at_most(f"{name} game, mean of {len(taps)} turns", mean(taps), TARGET, " taps", 2)

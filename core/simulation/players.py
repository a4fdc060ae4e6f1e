"""Who can take a seat in a simulated match."""

import random
from collections.abc import Callable, Mapping

from core.games.dragon.computer import Level, choose
from core.games.dragon.moves import legal_moves
from core.games.dragon.state import View
from core.simulation import dull

Player = Callable[[View, random.Random], str]


def _computer(level: Level) -> Player:
    return lambda view, rng: choose(view, level, rng)


def _at_random(view: View, rng: random.Random) -> str:
    return rng.choice(legal_moves(view))


DRAGON_PLAYERS: Mapping[str, Player] = {
    **{level.value: _computer(level) for level in Level},
    "random": _at_random,
    "giant": dull.giant,
    "blocker": dull.blocker,
    "hoarder": dull.hoarder,
}

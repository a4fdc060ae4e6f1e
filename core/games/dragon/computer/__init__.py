"""The computer player, for both rule sets. It sees one seat's view and nothing else.

Numba is loaded by the first decision that needs it, so a process that never thinks stays small.
"""

import random

from core.games.dragon.computer.level import STYLES, Level
from core.games.dragon.computer.player import decide
from core.games.dragon.rules.state import View

__all__ = ["Level", "choose"]


def choose(view: View, level: Level, rng: random.Random) -> str:
    """One legal move for the current step, from the mover's own view."""
    return decide(view, STYLES[level], rng)

"""Computer players, one for each rule set. Each sees one seat's view and nothing else."""

import random

from core.games.dragon.computer.classic import player as classic
from core.games.dragon.computer.level import Level
from core.games.dragon.computer.standard import player as standard
from core.games.dragon.rules.rulesets import CLASSIC, STANDARD
from core.games.dragon.rules.state import View

__all__ = ["Level", "choose"]

_COMPUTERS = {CLASSIC: classic.choose, STANDARD: standard.choose}


def choose(view: View, level: Level, rng: random.Random) -> str:
    """One legal move for the current step, from the mover's own view."""
    if view.outcome:
        raise ValueError("the match is over")
    if view.side != view.mover:
        raise ValueError("the computer needs the view of the side that is to move")
    return _COMPUTERS[view.rules](view, level, rng)

"""A stand-in for someone who has just read the rules, to see whether easy gives them a chance."""

import random

from core.games.dragon.arena import REBIRTH, TOWERS, Square
from core.games.dragon.combat import blow
from core.games.dragon.computer import Level, choose
from core.games.dragon.moves import PASS, legal_marches, ready
from core.games.dragon.state import March, Step, View
from core.simulation.dragon.dull import nearer

_HOME = {element: tower for tower, element in TOWERS.items()}


def beginner(view: View, rng: random.Random) -> str:
    """Captures, else kills, else heads for a tower or a rebirth. It never looks out for danger."""
    if view.step is not Step.ARENA:
        return choose(view, Level.EASY, rng)
    marches = legal_marches(view)
    kills = [march for march in marches if march.attack and _destroys(view, march)]
    captures = [
        m for m in marches if m.end == _tower(view, m.start) and (not m.attack or m in kills)
    ]
    if captures or kills:
        return str(rng.choice(captures or kills))
    biggest_first = sorted(ready(view), key=lambda square: -view.arena[square].level)
    for square in sorted(biggest_first, key=lambda square: not _tower(view, square)):
        tower = _tower(view, square)
        if walks := nearer(view, square, [tower] if tower else REBIRTH[view.mover]):
            return str(rng.choice(walks))
    return PASS


def _tower(view: View, square: Square) -> Square | None:
    element = view.arena[square].element
    return None if element in view.seals[view.mover] else _HOME[element]


def _destroys(view: View, march: March) -> bool:
    struck = blow(view.arena[march.start], view.arena[march.end])
    return struck is not None and not struck.target

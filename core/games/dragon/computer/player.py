"""The three levels."""

import random
from enum import StrEnum

from core.games.dragon.arena import TOWERS, Dragon, Square, distance
from core.games.dragon.clock import clock_move
from core.games.dragon.combat import blow
from core.games.dragon.moves import PASS, legal_moves
from core.games.dragon.state import March, Step, View

_TOWER_OF = {element: square for square, element in TOWERS.items()}


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


def choose(view: View, level: Level, rng: random.Random) -> str:
    """One legal move for the current step, from the mover's own view."""
    if view.step is not Step.ARENA:
        return clock_move(view)
    return max(legal_moves(view), key=lambda move: _gain(view, move) + rng.random())


def _gain(view: View, move: str) -> int:
    if move == PASS:
        return 0
    march = March.parse(move)
    dragon = view.arena[march.start]
    if not march.attack:
        return _place(dragon, march.end) - _place(dragon, march.start)
    target = view.arena[march.end]
    struck = blow(dragon, target)
    return 10 * (target.level - struck.target) if struck else 0


def _place(dragon: Dragon, square: Square) -> int:
    steps = distance(square, _TOWER_OF[dragon.element])
    return -2 * steps if steps else 30

"""What the search makes of a position, for hints and reviews. Importing this loads no Numba."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from core.games.dragon.computer.level import Style
from core.games.dragon.computer.player import check_mover, decide, think
from core.games.dragon.computer.weights import chance_of
from core.games.dragon.rules.moves import legal_moves
from core.games.dragon.rules.state import Step, View

POSITIONS_A_DEAL = 25


class Line(NamedTuple):
    # The best move, then the arena moves expected after it, sides alternating.
    # After a move with the cards, the first of those is the mover's own.
    moves: tuple[str, ...]
    # The mover's, from 0 to 1, with a draw as a half. It is 0 or 1 when the end is in sight.
    chance: float


def analyse(view: View, positions: int, among: Sequence[str] = ()) -> Line:
    """The best of `among`, or else of all legal moves. The same view gives the same line."""
    check_mover(view)
    if among and (illegal := set(among) - set(legal_moves(view))):
        raise ValueError(f"{min(illegal)} is not a legal move here")
    style, rng = Style(positions, deals=1 + positions // POSITIONS_A_DEAL), random.Random(0)
    if view.step is Step.ARENA:
        thought = think(view, style)
        thought.best_march(rng, among)
        return Line(thought.line(), chance_of(thought.log_odds()))

    among = among or legal_moves(view)
    if any(move.startswith("summon") for move in among):
        move, regret = decide(view, style, rng, among), 0.0
    else:
        worths = think(view, style).card_worths(rng)
        move = max(among, key=worths.__getitem__)
        regret = max(worths.values()) - worths[move]
    thought = think(view, style, move)
    thought.best_march(rng)
    return Line((move, *thought.line()), chance_of(thought.log_odds() - regret))

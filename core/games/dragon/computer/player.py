"""How a turn is played. Importing this loads no Numba."""

import random
from collections.abc import Sequence
from typing import TYPE_CHECKING

from core.games.dragon.computer.hand import collect
from core.games.dragon.computer.level import Style
from core.games.dragon.rules.cards import CARDS
from core.games.dragon.rules.moves import PASS, legal_moves, ready
from core.games.dragon.rules.state import Step, View

if TYPE_CHECKING:
    from core.games.dragon.computer.thought import Thought


# Each gate is judged on this part of the positions.
FOR_A_GATE = 1 / 12


def decide(view: View, style: Style, rng: random.Random, among: Sequence[str] = ()) -> str:
    """The best of `among`, or else of all legal moves."""
    check_mover(view)
    if view.step is Step.ARENA:
        return think(view, style).best_march(rng, among) if ready(view) else PASS
    moves = among or legal_moves(view)
    if len(moves) == 1:
        return moves[0]
    if summons := [move for move in moves if move.startswith("summon")]:
        return _summon(view, style, rng, summons)
    if style.deals:
        return max(moves, key=think(view, style).card_worths(rng).__getitem__)
    return collect(view, moves, rng)


def _summon(view: View, style: Style, rng: random.Random, summons: list[str]) -> str:
    """The biggest dragon first, on the gate from which it does best."""
    biggest = max((CARDS[move.split()[1]] for move in summons), key=lambda card: card.level)
    glance = style._replace(positions=int(style.positions * FOR_A_GATE), noise=0)

    def score(move: str) -> float:
        thought = think(view, glance, move)
        thought.best_march(rng)
        return thought.score

    return max((move for move in summons if move.split()[1] == str(biggest)), key=score)


def check_mover(view: View) -> None:
    if view.outcome:
        raise ValueError("the match is over")
    if view.side != view.mover:
        raise ValueError("the computer needs the view of the side that is to move")


def think(view: View, style: Style, card_move: str = "") -> "Thought":
    from core.games.dragon.computer.thought import Thought  # noqa: PLC0415 (it loads Numba)

    return Thought(view, style, card_move)

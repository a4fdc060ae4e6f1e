"""How each level plays a turn of rule set 2."""

import random
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from core.games.dragon.computer.grid import Row, packed
from core.games.dragon.computer.hand import Collector, pick
from core.games.dragon.computer.level import Level
from core.games.dragon.computer.standard.army import (
    STAY,
    Move,
    armies_of,
    joined,
    number,
    parsed,
    written,
)
from core.games.dragon.computer.standard.hand import CardCounter
from core.games.dragon.computer.standard.search import Search
from core.games.dragon.computer.standard.weights import FITTED, Weights
from core.games.dragon.rules.arena import Square, free_gates
from core.games.dragon.rules.cards import Card
from core.games.dragon.rules.state import Step, View


class Style(NamedTuple):
    cards: Callable[[View], Collector]
    # How many moves it follows up at each turn ahead.
    widths: Row = ()
    # How many kills it follows beyond that.
    kills: int = 4
    # The standard deviation of its misjudgement of each move, if it follows none up.
    noise: float = 0
    weights: Weights = FITTED


class Choice(NamedTuple):
    move: str
    score: float


STYLES: Mapping[Level, Style] = {
    Level.EASY: Style(Collector, kills=0, noise=45),
    Level.NORMAL: Style(Collector, kills=2, noise=10),
    Level.HARD: Style(CardCounter, widths=(6, 4)),
}


def choose(view: View, level: Level, rng: random.Random) -> str:
    return play(view, STYLES[level], rng)


def play(view: View, style: Style, rng: random.Random) -> str:
    if view.step is Step.ARENA:
        return best_march(view, style, rng).move
    cards = style.cards(view)
    if view.step is Step.REFILL:
        return cards.take(rng)
    if view.step is Step.DRAW:
        return cards.draw(rng)
    if cards.triples() and free_gates(view.arena, view.mover):
        return summon(view, pick(cards.triples(), cards.completing, rng), style)
    return cards.discard(rng)


def usual_marches(view: View) -> list[str]:
    """The arena moves that the computer would consider."""
    search = Search(FITTED.judge(view), kills=0)
    return [written(view, move) for move in _usual(view, search)]


def best_march(view: View, style: Style, rng: random.Random, among: Sequence[str] = ()) -> Choice:
    """The best of `among`, or else of the usual marches."""
    search = Search(style.weights.judge(view), style.kills)
    army, foe = armies_of(view)
    own = search.judge.camp(army)
    moves = [parsed(view, move) for move in among] or _usual(view, search)
    rng.shuffle(moves)
    turns = 2 * view.rounds_left - view.mover
    if style.noise:
        ranked = search.ranked(own, foe, turns, moves)
        score, move = max(ranked, key=lambda each: each[0] + rng.gauss(0, style.noise))
    else:
        score, move = search.best(own, foe, turns, moves, style.widths if len(moves) > 1 else ())
    return Choice(written(view, move), score)


def _usual(view: View, search: Search) -> list[Move]:
    own, foe = armies_of(view)
    resting = {number(view, square) for square in view.resting}
    moves = search.moves(search.judge.camp(own), foe)
    return [move for move in moves if move == STAY or move[0] & 127 not in resting]


def summon(view: View, card: Card, style: Style) -> str:
    judge = style.weights.judge(view)
    own, foe = armies_of(view)

    def score(gate: Square) -> float:
        summoned = joined(own, packed(*card) << 7 | number(view, gate))
        return judge.score(judge.camp(summoned), judge.woken(foe))

    return f"summon {card} {max(free_gates(view.arena, view.mover), key=score)}"

"""How each level plays a classic turn."""

import random
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from core.games.dragon.computer.classic.hand import CardCounter
from core.games.dragon.computer.classic.search import Foresight, best_march
from core.games.dragon.computer.classic.weights import PATIENT, PLAIN, SHARP
from core.games.dragon.computer.hand import Collector
from core.games.dragon.computer.level import Level
from core.games.dragon.rules.arena import Dragon, Square, free_gates
from core.games.dragon.rules.cards import COPIES
from core.games.dragon.rules.moves import legal_moves
from core.games.dragon.rules.state import Step, View

TURNS_FOR_A_GATE = 4


class Style(NamedTuple):
    cards: type[Collector]
    foresight: Foresight


STYLES: Mapping[Level, Style] = {
    Level.EASY: Style(Collector, Foresight(PLAIN, turns=1, kills=0, positions=2000)),
    Level.NORMAL: Style(Collector, Foresight(PATIENT, turns=2, kills=4, positions=2000)),
    Level.HARD: Style(CardCounter, Foresight(SHARP, turns=10, kills=4, positions=5000)),
}


def choose(view: View, level: Level, rng: random.Random) -> str:
    style = STYLES[level]
    match view.step:
        case Step.REFILL:
            return style.cards(view).take(rng)
        case Step.DRAW:
            return style.cards(view).draw(rng)
        case Step.DISCARD:
            return _summon(view, style.foresight, rng) or style.cards(view).discard(rng)
        case Step.ARENA:
            # Looking one move ahead is cheap enough to try them all.
            among = legal_moves(view) if style.foresight.turns == 1 else ()
            return best_march(view, style.foresight, rng, among).move


def _summon(view: View, foresight: Foresight, rng: random.Random) -> str | None:
    triples = [card for card in view.hand if view.hand.count(card) == COPIES]
    gates = free_gates(view.arena, view.mover)
    if not (triples and gates):
        return None
    card = max(triples, key=lambda card: card.level)
    glance = foresight._replace(turns=min(foresight.turns, TURNS_FOR_A_GATE))

    def score(gate: Square) -> float:
        arena = {**view.arena, gate: Dragon(view.mover, *card)}
        summoned = replace(view, arena=arena, resting=view.resting | {gate})
        return best_march(summoned, glance, rng).score

    return f"summon {card} {max(gates, key=score)}"

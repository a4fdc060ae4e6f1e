"""The three levels, and how a level plays each step of a turn."""

import random
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from core.games.dragon.arena import Dragon, Square, free_gates
from core.games.dragon.cards import COPIES, Card, in_order
from core.games.dragon.computer.hand import CardCounter, Collector, Rank
from core.games.dragon.computer.search import Foresight, best_march
from core.games.dragon.computer.weights import PATIENT, PLAIN, SHARP
from core.games.dragon.moves import CLAIM, DRAW, legal_moves
from core.games.dragon.state import Step, View

TURNS_FOR_A_GATE = 4


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


class Style(NamedTuple):
    cards: type[Collector]
    foresight: Foresight


STYLES: Mapping[Level, Style] = {
    Level.EASY: Style(Collector, Foresight(PLAIN, turns=1, kills=0, positions=2000)),
    Level.NORMAL: Style(Collector, Foresight(PATIENT, turns=2, kills=4, positions=2000)),
    Level.HARD: Style(CardCounter, Foresight(SHARP, turns=10, kills=4, positions=5000)),
}


def choose(view: View, level: Level, rng: random.Random) -> str:
    """One legal move for the current step, from the mover's own view."""
    if view.outcome:
        raise ValueError("the match is over")
    if view.side != view.mover:
        raise ValueError("the computer needs the view of the side that is to move")
    style = STYLES[level]
    match view.step:
        case Step.REFILL:
            return f"take {pick(view.piles[view.mover.other], style.cards(view).taking, rng)}"
        case Step.DRAW:
            if view.callable:
                return f"call {max(view.callable, key=lambda card: card.level)}"
            card = view.claimable
            return (
                CLAIM if card and (not view.deck_size or style.cards(view).claims(card)) else DRAW
            )
        case Step.DISCARD:
            summon = _summon(view, style.foresight, rng)
            return summon or f"discard {pick(view.hand, style.cards(view).discarding, rng)}"
        case Step.ARENA:
            # Looking one move ahead is cheap enough to try them all.
            among = legal_moves(view) if style.foresight.turns == 1 else ()
            return best_march(view, style.foresight, rng, among).move


def pick(cards: Iterable[Card], rank: Callable[[Card], Rank], rng: random.Random) -> Card:
    """The card that ranks highest. Chance breaks ties."""
    return max(in_order(set(cards)), key=lambda card: (rank(card), rng.random()))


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

"""One match of the computer against itself, and what can be learnt from it."""

import random
from array import array
from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from core.games.chance import SECRET_BYTES, Chance
from core.games.dragon.computer.standard.army import armies_of
from core.games.dragon.computer.standard.candidates import blows
from core.games.dragon.computer.standard.hand import CardCounter
from core.games.dragon.computer.standard.player import Style, best_march, play
from core.games.dragon.computer.standard.weights import Spread, Weights, lateness
from core.games.dragon.rules import turn
from core.games.dragon.rules.arena import Side
from core.games.dragon.rules.cards import CARDS, Card
from core.games.dragon.rules.settings import Settings
from core.games.dragon.rules.state import Step, View
from core.games.dragon.simulation.fitting.regression import chance_of

# A little misjudgement brings up positions that the weights so far would avoid.
NOISE = 8
# The λ of temporal-difference learning: how far a position is judged by what came much later.
HINDSIGHT = 0.85
# A card's odds are those of being summoned within this many rounds.
SOON = 8
SCALE = 100


class Lessons(NamedTuple):
    # Each quiet position's features, early then late, and the mover's chance in hindsight.
    rows: list[Sequence[float]]
    targets: list[float]
    # How often a card so spread was soon summoned by us (0), the opponent (1) or neither (None).
    fates: Counter[tuple[Spread, int | None]]


def self_play(settings: Settings, weights: Weights, rng: random.Random, lessons: Lessons) -> None:
    style = Style(partial(CardCounter, weights=weights), noise=NOISE, weights=weights)
    duel = turn.start(settings, Chance(rng.randbytes(SECRET_BYTES), ""))
    turns: list[tuple[View, float]] = []
    summons: dict[Card, tuple[Side, int]] = {}
    while not duel.outcome:
        view = duel.view(duel.mover)
        if view.step is Step.ARENA:
            move, score = best_march(view, style, rng)
            turns.append((view, chance_of(score / SCALE)))
        else:
            move = play(view, style, rng)
        duel = turn.play(duel, duel.seat_of(duel.mover), move).state
        if move.startswith("summon"):
            summons[duel.summoned[-1]] = view.mover, view.round

    winner = duel.outcome.winner
    target = 0.5 if winner is None else float(winner == duel.seat_of(duel.mover))
    for view, foreseen in reversed(turns):
        target = HINDSIGHT * target + (1 - HINDSIGHT) * foreseen
        if row := _features(view, weights):
            lessons.rows.append(array("d", row))
            lessons.targets.append(target)
        if view.last_round is None and view.round + SOON <= duel.last_card_round:
            lessons.fates.update(_fates(view, summons))
        target = 1 - target


def _features(view: View, weights: Weights) -> list[float]:
    """Empty for an empty arena, or in the middle of a fight, where the search does not stop."""
    judge = weights.judge(view)
    own, foe = armies_of(view)
    if not view.arena or blows(judge.camp(own), foe, decisive=True):
        return []
    values, late = judge.features(judge.camp(own), judge.woken(foe)), lateness(view)
    return [value * share / SCALE for share in (1 - late, late) for value in values]


def _fates(view: View, summons: dict[Card, tuple[Side, int]]) -> list[tuple[Spread, int | None]]:
    own_pile, their_pile = view.piles[view.mover], view.piles[view.mover.other]
    fates: list[tuple[Spread, int | None]] = []
    for card in CARDS.values():
        if card not in view.summoned:
            spread = view.hand.count(card), own_pile.count(card), their_pile.count(card)
            soon = card in summons and summons[card][1] <= view.round + SOON
            fates.append((spread, int(summons[card][0] is not view.mover) if soon else None))
    return fates

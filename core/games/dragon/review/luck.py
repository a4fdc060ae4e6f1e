"""Luck with the cards: what came from the deck, against what else could have come."""

import random
from statistics import fmean

from core.games.dragon.review.analyst import Analyst
from core.games.dragon.review.shape import Luck
from core.games.dragon.rules import turn
from core.games.dragon.rules.cards import Cards, in_order, written_names

MOST_STROKES = 2
LEAST_LUCK = 0.05
# How many deals are made again, and how many times each.
SUSPECTS = 4
DEALS = 12


def strokes_of_luck(analyst: Analyst) -> list[Luck]:
    deals = [number for number in analyst.moves if _dealt(analyst, number)]
    suspects = sorted(deals, key=lambda number: -_swing(analyst, number))[:SUSPECTS]
    strokes = sorted((_luck(analyst, number) for number in suspects), key=_size, reverse=True)
    told = [stroke for stroke in strokes[:MOST_STROKES] if _size(stroke) >= LEAST_LUCK]
    return sorted(told, key=lambda stroke: stroke["move"])


def _size(stroke: Luck) -> float:
    return abs(stroke["change"])


def _dealt(analyst: Analyst, number: int) -> Cards:
    """By a draw, or by the refill that follows a move. They go to whoever moves next."""
    before, after = analyst.duels[number - 1 : number + 1]
    return before.deck[: len(before.deck) - len(after.deck)]


def _swing(analyst: Analyst, number: int) -> float:
    expected = analyst.played(number).chance
    if analyst.duels[number].mover is not analyst.duels[number - 1].mover:
        expected = 1 - expected
    return abs(analyst.best(number + 1).chance - expected)


def _luck(analyst: Analyst, number: int) -> Luck:
    before, after = analyst.duels[number - 1 : number + 1]
    move, rng, chances = analyst.moves[number], random.Random(number), []
    for _ in range(DEALS):
        deck = tuple(rng.sample(in_order(before.deck), len(before.deck)))
        other = turn.play(before.but(deck=deck), move.seat, move.move).state
        chances.append(analyst.look(other.view(other.mover)).chance)
    return {
        "move": number,
        "turn": after.turn_number,
        "seat": after.seat_of(after.mover),
        "cards": written_names(_dealt(analyst, number)),
        "change": round(analyst.best(number + 1).chance - fmean(chances), 3),
    }

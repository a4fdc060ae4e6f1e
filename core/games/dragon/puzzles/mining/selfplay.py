"""Matches to mine. Their players are not the computer, so that tuning it changes no puzzle."""

import random
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from math import ceil
from typing import NamedTuple

from core.games.chance import Chance
from core.games.dragon.puzzles.puzzle import SOLVER, position
from core.games.dragon.rules import turn
from core.games.dragon.rules.arena import (
    BIG_CIRCLE,
    RANKS,
    REBIRTH,
    SMALL_CIRCLE,
    TOWERS,
    Dragon,
    Side,
    Square,
    distance,
)
from core.games.dragon.rules.combat import blow
from core.games.dragon.rules.elements import ELEMENTS
from core.games.dragon.rules.moves import PASS, clock_move, legal_marches
from core.games.dragon.rules.rulesets import Seals
from core.games.dragon.rules.settings import STANDARD_QUICK
from core.games.dragon.rules.state import Duel, March, Step

# The cards end early, since puzzles come after them.
SETTINGS = replace(STANDARD_QUICK, card_rounds=12, arena_rounds=20)


class Style(NamedTuple):
    """What a player thinks each is worth, in turns. Drawn anew for each match, for variety."""

    kill: float
    guard: float
    growth: float
    fusion: float


KEENEST = Style(kill=2, guard=4, growth=3, fusion=5)


def positions(seed: int, match: int) -> Iterator[Duel]:
    """Each arena step after the cards, as a puzzle's start."""
    name = f"{seed}:{match}"
    rng = random.Random(name)
    styles = [Style(*(most * rng.random() for most in KEENEST)) for _ in Side]
    duel = turn.start(SETTINGS, Chance(b"", name))
    while not duel.outcome:
        if duel.step is Step.ARENA:
            if duel.round > SETTINGS.card_rounds:
                yield _for_solver(duel)
            move = _arena_move(duel, styles[duel.mover], rng)
        else:
            move = clock_move(duel.view(duel.mover))
        duel = turn.play(duel, duel.seat_of(duel.mover), move).state


def _for_solver(duel: Duel) -> Duel:
    if duel.mover is SOLVER:
        return position(duel.arena, duel.seals)
    opposite = dict(zip(RANKS, reversed(RANKS), strict=True))
    arena = {
        square[0] + opposite[square[1]]: dragon._replace(side=dragon.side.other)
        for square, dragon in duel.arena.items()
    }
    return position(arena, (duel.seals[1], duel.seals[0]))


def _arena_move(duel: Duel, style: Style, rng: random.Random) -> str:
    """Looks one move ahead."""
    arena, side = duel.arena, duel.mover
    own, theirs = duel.seals[side], duel.seals[side.other]
    elements = {dragon.element for dragon in arena.values() if dragon.side is side}

    @cache
    def worth(start: Square, square: Square) -> float:
        dragon = arena[start]
        value = -float(_turns_to_seal(dragon, square, own))
        if tower := TOWERS.get(square):
            value += 3 * (tower is dragon.element and tower not in own)
            value += style.guard * (tower not in theirs) * len(theirs) / len(TOWERS)
            value += style.growth * (tower.feeds is dragon.element)
        elif square == BIG_CIRCLE[side]:
            value += style.fusion * any(each.feeds is dragon.element for each in elements)
        elif square == SMALL_CIRCLE[side] and (big := arena.get(BIG_CIRCLE[side])):
            value += style.fusion * (dragon.element.feeds is big.element and dragon.level > 1)
        return value

    def gain(march: March) -> float:
        start, end, attack = march
        value = rng.random()
        if attack and (struck := blow(arena[start], arena[end])):
            value += style.kill * (arena[end].level - struck.target) / arena[end].level
            if struck.target:
                return value
        return value + worth(start, end) - worth(start, start)

    return str(max(legal_marches(duel), key=gain, default=PASS))


@cache
def _turns_to_seal(dragon: Dragon, square: Square, seals: Seals) -> int:
    """Roughly, and on an empty arena."""

    def turns(tower: Square) -> int:
        rebirths = (ELEMENTS.index(TOWERS[tower]) - ELEMENTS.index(dragon.element)) % len(ELEMENTS)
        if not rebirths:
            return ceil(distance(square, tower) / dragon.level)
        level = max(1, dragon.level - rebirths)
        return rebirths + min(
            ceil(distance(square, via) / dragon.level) + ceil(distance(via, tower) / level)
            for via in REBIRTH[dragon.side]
        )

    return min(turns(tower) for tower, element in TOWERS.items() if element not in seals)

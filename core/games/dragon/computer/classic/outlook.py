"""Judging a position.

Most of the work depends on which dragons there are, not on where they stand. It is done once for
each line-up, and leaves every dragon a chart of what each square is worth to it.
"""

from functools import lru_cache
from operator import getitem
from typing import NamedTuple

from core.games.dragon.computer.classic.board import Board
from core.games.dragon.computer.classic.weights import Weights
from core.games.dragon.computer.grid import HOME, NAMES, NURSERY, REBIRTH, SPAN, STEPS, Row, strike

# Above this level all dragons get about equally well, and so share their charts.
TOP_PACE = 12
HALF_STATURE_LEVEL = 8
HALF_GROWTH_LEVEL = 25
LEAD_LIMIT = 4
# What each tower gains once a side has the elements to take all five.
FULL_SET = 30
# How much of a square's worth is felt from afar.
FADE_A_MOVE = 0.7
FADE_A_STEP = 0.02
PULL_OF_GROWTH = 0.22
PULL_OF_REBIRTH = 0.4
PULL_ON_A_SPARE = 0.5


class Chart(NamedTuple):
    worth: tuple[float, ...]
    # One bit for each square, best first.
    ranking: Row


class Outlook(NamedTuple):
    """One side's prospects against the other's dragons."""

    base: float
    worths: tuple[tuple[float, ...], ...]
    rankings: tuple[Row, ...]
    # Pairs of a dragon and an enemy that could destroy it, biggest victim first.
    hunts: tuple[tuple[int, int], ...]


class Judge:
    """Lasts for one decision."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._seen: dict[tuple[Row, Row, int], tuple[Outlook, Outlook]] = {}

    def appraise(self, board: Board) -> tuple[float, Outlook, Outlook]:
        """The mover's score, the mover's outlook and the opponent's."""
        own, own_at, foe, foe_at, _, turn = board
        side = ~turn & 1
        pair = self._seen.get((own, foe, side))
        if pair is None:
            weights = self._weights
            pair = _outlook(weights, side, own, foe), _outlook(weights, 1 - side, foe, own)
            self._seen[own, foe, side] = pair
            self._seen[foe, own, 1 - side] = pair[::-1]
        ours, theirs = pair
        places: float = sum(map(getitem, ours.worths, own_at))
        places -= sum(map(getitem, theirs.worths, foe_at))
        return ours.base - theirs.base + places, ours, theirs


def tallest_rival(dragon: int, enemies: Row) -> int:
    """The highest level among enemies that would not just feed this dragon by attacking it."""
    feeder = (dragon - 1) % 5
    return max([enemy for enemy in enemies if enemy % 5 != feeder], default=0) // 5


def _outlook(weights: Weights, side: int, dragons: Row, enemies: Row) -> Outlook:
    biggest_first = sorted(range(len(dragons)), key=dragons.__getitem__, reverse=True)
    # The biggest of each element is its keeper, and the rest are spare.
    keepers = {dragons[i] % 5: i for i in reversed(biggest_first)}
    enemy_elements = {enemy % 5 for enemy in enemies}
    base = weights.element * len(keepers)
    charts = []
    hunters = []
    for i, dragon in enumerate(dragons):
        level, element = divmod(dragon, 5)
        hunters.append([j for j, enemy in enumerate(enemies) if not strike(enemy, dragon)[1]])
        base += weights.dragon + weights.level * level
        base += weights.stature * level / (level + HALF_STATURE_LEVEL)
        base += -weights.hunter * len(hunters[i]) if hunters[i] else weights.safe
        if weights.lead:
            lead = level - tallest_rival(dragon, enemies)
            base += weights.lead * max(-LEAD_LIMIT, min(lead, LEAD_LIMIT))

        spare = keepers[element] != i
        changing = spare and any(
            level > turns and (element + turns) % 5 not in keepers for turns in (1, 2)
        )
        bonus = FULL_SET * (len(keepers) == len(HOME))
        denial = weights.denial * ((element + 1) % 5 in enemy_elements)
        pace = min(level, TOP_PACE)
        charts.append(_chart(weights, element, pace, bonus + denial, spare, side, changing))
    return Outlook(
        base,
        tuple([chart.worth for chart in charts]),
        tuple([chart.ranking for chart in charts]),
        tuple([(i, j) for i in biggest_first for j in hunters[i]]),
    )


@lru_cache(maxsize=4096)
def _chart(
    weights: Weights, element: int, pace: int, bonus: float, spare: bool, side: int, changing: bool
) -> Chart:
    tower = weights.tower + bonus
    approach = weights.approach * (PULL_ON_A_SPARE if spare else 1)
    growth = weights.growth * HALF_GROWTH_LEVEL / (HALF_GROWTH_LEVEL + pace)
    rebirth = weights.rebirth * changing
    near = [
        FADE_A_MOVE ** ((steps - 1) // pace) * (1 - FADE_A_STEP * steps)
        for steps in range(max(STEPS[0]) + 1)
    ]

    def worth_of(square: int) -> float:
        steps = STEPS[square]
        to_home, to_nursery = steps[HOME[element]], steps[NURSERY[element]]
        to_rebirth = min(steps[REBIRTH[side][0]], steps[REBIRTH[side][1]])
        return (
            (approach * near[to_home] if to_home else tower)
            + growth * (PULL_OF_GROWTH * near[to_nursery] if to_nursery else 1)
            + rebirth * (PULL_OF_REBIRTH * near[to_rebirth] if to_rebirth else 1)
        )

    worth = tuple(map(worth_of, SPAN))
    ranking = sorted(NAMES, key=worth.__getitem__, reverse=True)
    return Chart(worth, tuple(_BITS[square] for square in ranking))


_BITS = [1 << square for square in SPAN]

"""What the computer thinks things in the arena are worth."""

from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from core.games.dragon.rules.state import View

# Only the towers held at the count matter, so their worth climbs as it nears.
COUNTDOWN_ROUNDS = 12
TOWER_AT_THE_COUNT = 210
FADE_A_ROUND = 0.7


# Compared by identity, which makes it a cheap cache key.
@dataclass(frozen=True, eq=False, kw_only=True)
class Weights:
    dragon: float
    level: float
    # Like `level`, but each further level adds less.
    stature: float = 0
    # For each element that a side has.
    element: float
    # For a dragon that no enemy could destroy, and against it for each that could.
    safe: float = 0
    hunter: float = 0
    # For each level, up to four, above the biggest enemy whose element can harm it.
    lead: float = 0
    # For holding its tower, and for being a move away from that.
    tower: float
    approach: float
    # For holding a tower that would make an enemy grow.
    denial: float = 0
    growth: float
    # For a spare dragon on its way to becoming a missing element.
    rebirth: float


class Judgement(NamedTuple):
    with_cards: Weights
    after_cards: Weights

    def weights(self, view: View) -> Weights:
        if view.last_round is None:
            return self.with_cards
        return _counting_down(self.after_cards, min(view.last_round - view.round, COUNTDOWN_ROUNDS))


@cache
def _counting_down(weights: Weights, rounds_left: int) -> Weights:
    urgency = TOWER_AT_THE_COUNT * FADE_A_ROUND**rounds_left
    return replace(weights, tower=weights.tower + urgency, approach=weights.approach + urgency / 3)


# What the rulebook suggests: keep dragons, hold towers, grow when there is the chance.
_PLAIN = Weights(dragon=30, level=8, element=20, tower=50, approach=25, growth=45, rebirth=25)
PLAIN = Judgement(_PLAIN, replace(_PLAIN, growth=27))

# The same, knowing that a tower can wait and growth cannot.
_PATIENT = replace(_PLAIN, tower=25, approach=12, growth=90)
PATIENT = Judgement(_PATIENT, replace(_PATIENT, approach=20, growth=50))

# Fitted by self-play: outgrow the enemy first, and take the towers at the end.
SHARP = Judgement(
    Weights(
        dragon=13,
        level=1,
        stature=120,
        element=20,
        safe=58,
        hunter=4,
        lead=5,
        tower=12,
        approach=6,
        denial=41,
        growth=130,
        rebirth=16,
    ),
    Weights(
        dragon=23,
        level=1,
        stature=60,
        element=44,
        safe=29,
        hunter=12,
        lead=6,
        tower=14,
        approach=22,
        denial=54,
        growth=75,
        rebirth=46,
    ),
)

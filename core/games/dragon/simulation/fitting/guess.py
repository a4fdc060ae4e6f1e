"""Where a fit starts: weights that the rulebook suggests."""

from itertools import product

from core.games.dragon.computer.standard.features import NAMES
from core.games.dragon.computer.standard.weights import Weights
from core.games.dragon.rules.cards import COPIES

# Long before the count, and in the last round.
_FEATURES = {
    "seals": (10, 60),
    "three_seals": (10, 0),
    "four_seals": (20, 0),
    "progress": (7, 2),
    "plan": (60, 40),
    "finish": (100, 50),
    "next_seal": (20, 80),
    "each_seal": (10, 20),
    "clear_way": (20, 20),
    "any_dragon": (10, 10),
    "dragons": (10, 10),
    "elements": (10, 5),
    "levels": (1, 3),
    "biggest": (1, 0),
    "giant": (20, 10),
    "growth": (4, 2),
    "fusion": (20, 10),
    "hunts": (5, 2),
    "hunted_levels": (2, 2),
    "safe_levels": (4, 2),
    "block": (10, 30),
    "block_of_a_plan": (40, 30),
    "block_of_the_last": (70, 50),
    "cover": (15, 15),
    "cover_of_the_last": (20, 20),
    "to_move": (15, 15),
    "unthreatened": (10, 10),
    "lead_in_seals": (10, 300),
    "lead_in_levels": (10, 200),
}


def _odds(hand: int, own_pile: int, their_pile: int) -> tuple[float, float]:
    hope = (0.03, 0.15, 0.6, 1)[hand] * (1 + 0.3 * their_pile)
    return hope, 0 if hand else 0.1 + 0.1 * own_pile


FIRST_GUESS = Weights(
    early=tuple(_FEATURES[name][0] for name in NAMES),
    late=tuple(_FEATURES[name][1] for name in NAMES),
    odds={
        (hand, own, theirs): _odds(hand, own, theirs)
        for hand, own, theirs in product(range(COPIES + 1), repeat=3)
        if hand + own + theirs <= COPIES
    },
)

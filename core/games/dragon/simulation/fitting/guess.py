"""Where a fit starts: take seals, head for the next, keep dragons, and grow them."""

from collections.abc import Mapping

from core.games.dragon.computer.weights import NAMES, Weights
from core.games.dragon.rules.rulesets import CLASSIC, STANDARD


def _guess(**pairs: tuple[float, float]) -> Weights:
    """Each pair is for long before the count, and for the last round."""
    early, late = zip(*(pairs.get(name, (0, 0)) for name in NAMES), strict=True)
    return Weights(early, late)


FIRST_GUESS: Mapping[int, Weights] = {
    CLASSIC.number: _guess(
        seals=(10, 100),
        each_seal=(10, 50),
        dragons=(30, 30),
        elements=(20, 20),
        stature=(100, 50),
        growth=(5, 5),
        growing=(60, 30),
        safe_dragons=(50, 25),
        denial=(40, 50),
        lead_in_seals=(0, 200),
    ),
    STANDARD.number: _guess(
        seals=(30, 100),
        progress=(8, 4),
        next_seal=(20, 50),
        dragons=(30, 20),
        growth=(5, 5),
        block=(20, 20),
        lead_in_seals=(0, 200),
    ),
}

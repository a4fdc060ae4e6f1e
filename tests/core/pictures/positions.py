"""Real positions, from seeded matches, and the means to look at their pictures."""

import random
from functools import cache
from io import BytesIO

from PIL import Image

from core.games.chance import Chance
from core.games.dragon.game import DRAGON

NAMES = ("Fox", "Crane")


@cache
def duels(seed):
    """Every state of one match, between players who summon whenever they can."""
    chance, luck = Chance(bytes([seed]) * 32, ""), random.Random(seed)
    states = [DRAGON.start(DRAGON.default_settings, 2, chance)]
    while turn := DRAGON.turn(duel := states[-1]):
        move = DRAGON.clock_move(duel)
        if move == "pass":
            move = luck.choice(DRAGON.moves(duel))
        states.append(DRAGON.play(duel, turn.seat, move, chance).state)
    return states


def opened(png):
    image = Image.open(BytesIO(png))
    assert image.format == "PNG"
    return image.convert("RGB")


def pixels(png):
    """For comparing. Now and then ISA-L packs the same picture into other bytes."""
    return Image.open(BytesIO(png)).tobytes()

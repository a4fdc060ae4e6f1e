"""What special squares do to a side's dragons as its turn begins."""

from typing import NamedTuple

from core.games.dragon.rules.arena import (
    BIG_CIRCLE,
    REBIRTH,
    SMALL_CIRCLE,
    TOWERS,
    Arena,
    Dragon,
    Side,
    Square,
)
from core.games.dragon.rules.settings import CLASSIC_FULL, Settings


class Change(NamedTuple):
    """`kind` is reborn, gave, fused or grew; `dragon` is what now stands on the square."""

    kind: str
    square: Square
    dragon: Dragon


def upkeep(arena: Arena, side: Side, settings: Settings = CLASSIC_FULL) -> list[Change]:
    rules = settings.rules
    own = {square: dragon for square, dragon in arena.items() if dragon.side is side}
    changes = []
    for square in REBIRTH[side]:
        if (dragon := own.get(square)) and dragon.level >= rules.lowest_level_reborn:
            reborn = Dragon(side, dragon.element.feeds, max(1, dragon.level - 1))
            changes.append(Change("reborn", square, reborn))

    small, big = own.get(SMALL_CIRCLE[side]), own.get(BIG_CIRCLE[side])
    if small and big and small.level > 1 and small.element.feeds is big.element:
        changes.append(Change("gave", SMALL_CIRCLE[side], small._replace(level=small.level - 1)))
        changes.append(Change("fused", BIG_CIRCLE[side], big._replace(level=big.level + 1)))

    limit = rules.growth_limit(settings.growth_cap)
    for square, element in TOWERS.items():
        if (dragon := own.get(square)) and element.feeds is dragon.element and dragon.level < limit:
            changes.append(Change("grew", square, dragon._replace(level=dragon.level + 1)))
    return changes

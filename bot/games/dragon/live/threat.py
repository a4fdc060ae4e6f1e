"""What a tapped dragon could do on its next move.

The page asks with the arena that it shows, which is public. So this reads no match, costs a move
nothing, and serves a lesson or a past turn as well.
"""

from typing import Any

from core.games.dragon.rules.arena import SQUARES, Dragon, Side, Square, reach
from core.games.dragon.rules.combat import blow
from core.games.dragon.rules.elements import Element
from core.games.dragon.rules.rulesets import CLASSIC, STANDARD
from core.games.dragon.rules.settings import Settings
from core.games.dragon.rules.upkeep import upkeep
from core.games.protocol import Json

# The most that a page's numbers hold exactly.
HIGHEST_LEVEL = 2**53
SHAPE = (
    '{"square": "c3", "arena": {"c3": [0, "fire", 2]}, "on_turn": false, '
    '"has_seals": true, "growth_cap": 5}'
)


def threat(question: Json) -> Json:
    """Raises ValueError for a question that is not of the `SHAPE`."""
    match question:
        case {
            "square": str(square),
            "arena": dict(written),
            "on_turn": bool(on_turn),
            "has_seals": bool(has_seals),
            "growth_cap": int(growth_cap),
        } if square in written:
            arena = {at: _dragon(at, each) for at, each in written.items()}
        case _:
            raise ValueError(SHAPE)
    rules, side = STANDARD if has_seals else CLASSIC, arena[square].side
    if not on_turn:
        # Its turn will begin with these, and they may change its element or its stride.
        changes = upkeep(arena, side, Settings(ruleset=rules.number, growth_cap=growth_cap))
        arena |= {change.square: change.dragon for change in changes}
    dragon, reached = arena[square], reach(arena, square)
    return {
        "dragon": {"element": dragon.element, "level": dragon.level},
        "reach": [at for at in reached if at not in arena or arena[at].side is not side],
        # Both levels after an attack on each opponent, in reach or not. None for no effect.
        "blows": {
            at: None if rules.shelters(at, other) else blow(dragon, other)
            for at, other in arena.items()
            if other.side is not side
        },
    }


def _dragon(square: Square, written: Any) -> Dragon:
    match written:
        case [0 | 1 as side, str(name), int(level)] if (
            square in SQUARES and name in set(Element) and 1 <= level <= HIGHEST_LEVEL
        ):
            return Dragon(Side(side), Element(name), level)
    raise ValueError(SHAPE)

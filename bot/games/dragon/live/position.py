"""A duel as the page draws it, by seat, with what each legal move would do."""

from collections import Counter
from collections.abc import Sequence

from core.games.dragon.arena import (
    BIG_CIRCLE,
    GATES,
    REBIRTH,
    SMALL_CIRCLE,
    TOWERS,
    Side,
    Square,
    total_level,
)
from core.games.dragon.combat import blow
from core.games.dragon.elements import ELEMENTS
from core.games.dragon.ending import FIVE_TOWERS
from core.games.dragon.moves import MARCH
from core.games.dragon.state import March, View
from core.games.protocol import Json


def position(view: View, legal: Sequence[str]) -> Json:
    marches = [March.parse(move) for move in legal if MARCH.fullmatch(move)]
    blows = {m: blow(view.arena[m.start], view.arena[m.end]) for m in marches if m.attack}
    arriving = [m for m in marches if not ((struck := blows.get(m)) and struck.target)]
    last = view.last_march
    return {
        "south": view.south,
        "step": view.step,
        "round": view.round,
        "rounds_left": view.rounds_left,
        "cards_over": view.last_round is not None,
        "deck": view.deck_size,
        "has_seals": view.rules.has_seals,
        "players": [_player(view, view.side_of(seat)) for seat in range(len(Side))],
        "arena": {
            square: {
                "seat": view.seat_of(dragon.side),
                "element": dragon.element,
                "level": dragon.level,
                "resting": square in view.resting,
            }
            for square, dragon in view.arena.items()
        },
        "last_march": last and (last.start, last.end),
        "claimable": view.claimable and str(view.claimable),
        "five_towers": bool(view.outcome and view.outcome.reason == FIVE_TOWERS),
        # The rest is empty for the public.
        "hand": list(Counter(map(str, view.hand)).items()),
        # Both levels after each attack, and the moves that gain a tower.
        "blows": {str(march): struck for march, struck in blows.items()},
        "captures": [str(march) for march in arriving if _captures(view, march)],
    }


def _player(view: View, side: Side) -> Json:
    towers = view.towers(side)
    return {
        "pile": [str(card) for card in view.piles[side]],
        "hand_size": view.hand_sizes[side],
        "towers": [element for element in ELEMENTS if element in towers],
        "levels": total_level(view.arena, side),
    }


def _captures(view: View, march: March) -> bool:
    element = view.arena[march.start].element
    return TOWERS.get(march.end) is element and element not in view.towers(view.mover)


def _special_squares() -> dict[Square, Json]:
    squares: dict[Square, Json] = {
        square: {"kind": "tower", "element": element} for square, element in TOWERS.items()
    }
    for side in Side:
        squares |= {square: {"kind": "gate"} for square in GATES[side]}
        squares |= {square: {"kind": "rebirth"} for square in REBIRTH[side]}
        squares[SMALL_CIRCLE[side]] = {"kind": "small_circle"}
        squares[BIG_CIRCLE[side]] = {"kind": "big_circle"}
    return squares


SETUP = {
    "squares": _special_squares(),
    "elements": [{"name": each, "feeds": each.feeds, "beats": each.beats} for each in ELEMENTS],
}

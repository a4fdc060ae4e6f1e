"""Five Elements Dragon on the live board."""

from collections.abc import Sequence
from pathlib import Path

from django.utils.translation import gettext, pgettext

from bot.games.dragon.live.threat import threat
from bot.games.dragon.live.words import words
from bot.games.dragon.resigning import cost_text
from bot.games.live_board import LiveBoard, Option
from core.games.dragon.computer import Level
from core.games.dragon.rules.arena import (
    BIG_CIRCLE,
    GATES,
    REBIRTH,
    SMALL_CIRCLE,
    TOWERS,
    Side,
    Square,
    total_level,
)
from core.games.dragon.rules.cards import written_names
from core.games.dragon.rules.combat import Blow, blow
from core.games.dragon.rules.elements import ELEMENTS
from core.games.dragon.rules.ending import FIVE_TOWERS
from core.games.dragon.rules.moves import PASS
from core.games.dragon.rules.state import March, Step, View
from core.games.protocol import Json
from core.numbers import duration

CLOCK_ON_OFFER = 90


def _options() -> list[Option]:
    levels: dict[str, str] = {
        Level.EASY: pgettext("computer's level", "Easy"),
        Level.NORMAL: pgettext("computer's level", "Normal"),
        Level.HARD: pgettext("computer's level", "Hard"),
        Level.MASTER: pgettext("computer's level", "Master"),
    }
    lengths = {"quick": gettext("Quick game"), "": gettext("Full game")}
    rule_sets = {"": pgettext("rule set", "Standard"), "classic": pgettext("rule set", "Classic")}
    timed = gettext("%(time)s a turn") % {"time": duration(CLOCK_ON_OFFER)}
    clocks = {"": gettext("no clock"), f"{CLOCK_ON_OFFER}s": timed}
    return [
        Option(gettext("The computer's level"), levels, Level.EASY),
        Option(pgettext("of a match", "Length"), lengths, "quick"),
        Option(gettext("Rule set"), rule_sets, ""),
        Option(pgettext("of a match", "Clock"), clocks, ""),
    ]


def position(view: View, legal: Sequence[str]) -> Json:
    last = view.last_march
    return {
        "south": view.south,
        "step": view.step,
        "round": view.round,
        "rounds_left": view.rounds_left,
        "cards_over": view.last_round is not None,
        "deck": view.deck_size,
        "has_seals": view.rules.has_seals,
        "growth_cap": view.settings.growth_cap,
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
        **own_part(view, legal),
    }


def own_part(view: View, legal: Sequence[str]) -> Json:
    """Empty for the public."""
    hand, blows, captures = written_names(view.hand), {}, []
    for move in legal:
        if view.step is not Step.ARENA or move == PASS:
            continue
        start, end, attack = march = March.parse(move)
        if attack:
            blows[move] = blow(view.arena[start], view.arena[end])
        if end in TOWERS and _captures(view, march, blows.get(move)):
            captures.append(move)
    return {
        "hand": [[card, hand.count(card)] for card in dict.fromkeys(hand)],
        # Both levels after each attack, and the moves that gain a tower.
        "blows": blows,
        "captures": captures,
    }


def _player(view: View, side: Side) -> Json:
    towers = view.towers(side)
    return {
        "pile": written_names(view.piles[side]),
        "hand_size": view.hand_sizes[side],
        "towers": [element for element in ELEMENTS if element in towers],
        "levels": total_level(view.arena, side),
    }


def _captures(view: View, march: March, struck: Blow | None) -> bool:
    element, arrives = view.arena[march.start].element, not (struck and struck.target)
    return arrives and TOWERS[march.end] is element and element not in view.towers(view.mover)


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


LIVE_BOARD = LiveBoard(
    static=Path(__file__).with_name("static"),
    title=lambda: gettext("Five Elements Dragon"),
    words=words,
    options=_options,
    position=position,
    own_part=own_part,
    cost_of_quitting=cost_text,
    setup=SETUP,
    answer=threat,
)

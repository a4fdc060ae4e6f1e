"""Who can take a seat in a simulated match."""

import random
from collections.abc import Callable, Mapping

from core.games.dragon.computer import Level, choose
from core.games.dragon.moves import legal_moves
from core.games.dragon.rulesets import CLASSIC, STANDARD
from core.games.dragon.state import View
from core.simulation.dragon import dull, exploits
from core.simulation.dragon.beginner import beginner

Player = Callable[[View, random.Random], str]


def _computer(level: Level) -> Player:
    return lambda view, rng: choose(view, level, rng)


def _at_random(view: View, rng: random.Random) -> str:
    return rng.choice(legal_moves(view))


_FOR_ANY_RULES = {**{level.value: _computer(level) for level in Level}, "random": _at_random}
PLAYERS_BY_RULESET: Mapping[int, Mapping[str, Player]] = {
    CLASSIC.number: {
        **_FOR_ANY_RULES,
        "giant": dull.giant,
        "blocker": dull.blocker,
        "hoarder": dull.hoarder,
    },
    STANDARD.number: {
        **_FOR_ANY_RULES,
        "beginner": beginner,
        "starver": exploits.starver,
        "gate-sitter": exploits.gate_sitter,
        "blocker": exploits.blocker,
        "giant": exploits.giant,
        "staller": exploits.staller,
        "besieger": exploits.besieger,
        "hoarder": exploits.hoarder,
    },
}


def _named(name: str) -> Player:
    return lambda view, rng: PLAYERS_BY_RULESET[view.settings.ruleset][name](view, rng)


DRAGON_PLAYERS: Mapping[str, Player] = {
    name: _named(name) for players in PLAYERS_BY_RULESET.values() for name in players
}

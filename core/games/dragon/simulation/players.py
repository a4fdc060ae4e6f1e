"""Who can take a seat in a simulated match."""

import random
from collections.abc import Callable, Mapping

from core.games.dragon.computer import Level, choose
from core.games.dragon.rules.arena import REBIRTH, TOWER_OF, Square
from core.games.dragon.rules.combat import blow
from core.games.dragon.rules.moves import PASS, legal_marches, legal_moves, ready
from core.games.dragon.rules.rulesets import CLASSIC, STANDARD
from core.games.dragon.rules.state import March, Step, View
from core.games.dragon.simulation import classic_exploits, exploits
from core.games.dragon.simulation.classic_exploits import nearer

Player = Callable[[View, random.Random], str]


def _computer(level: Level) -> Player:
    return lambda view, rng: choose(view, level, rng)


def _at_random(view: View, rng: random.Random) -> str:
    return rng.choice(legal_moves(view))


_FOR_ANY_RULES = {**{level.value: _computer(level) for level in Level}, "random": _at_random}


def _named(name: str) -> Player:
    return lambda view, rng: PLAYERS_BY_RULESET[view.settings.ruleset][name](view, rng)


def beginner(view: View, rng: random.Random) -> str:
    """Captures, else kills, else heads for a tower or a rebirth. It never looks out for danger."""
    if view.step is not Step.ARENA:
        return choose(view, Level.EASY, rng)
    marches = legal_marches(view)
    kills = [march for march in marches if march.attack and _destroys(view, march)]
    captures = [
        m for m in marches if m.end == _tower(view, m.start) and (not m.attack or m in kills)
    ]
    if captures or kills:
        return str(rng.choice(captures or kills))
    biggest_first = sorted(ready(view), key=lambda square: -view.arena[square].level)
    for square in sorted(biggest_first, key=lambda square: not _tower(view, square)):
        tower = _tower(view, square)
        if walks := nearer(view, square, [tower] if tower else REBIRTH[view.mover]):
            return str(rng.choice(walks))
    return PASS


PLAYERS_BY_RULESET: Mapping[int, Mapping[str, Player]] = {
    CLASSIC.number: {
        **_FOR_ANY_RULES,
        "giant": classic_exploits.giant,
        "blocker": classic_exploits.blocker,
        "hoarder": classic_exploits.hoarder,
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
        "hoarder": classic_exploits.hoarder,
    },
}


DRAGON_PLAYERS: Mapping[str, Player] = {
    name: _named(name) for players in PLAYERS_BY_RULESET.values() for name in players
}


def _tower(view: View, square: Square) -> Square | None:
    element = view.arena[square].element
    return None if element in view.seals[view.mover] else TOWER_OF[element]


def _destroys(view: View, march: March) -> bool:
    struck = blow(view.arena[march.start], view.arena[march.end])
    return struck is not None and not struck.target

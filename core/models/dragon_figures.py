"""The figures of a rate card that shape a standard duel. A classic duel has fixed ones."""

from collections.abc import Iterable
from typing import Any

from django.core.exceptions import ValidationError

from core.games.dragon.rules.cards import TOP_LEVEL
from core.games.dragon.rules.settings import MOST_DEALT, STANDARD_FULL, STANDARD_QUICK

MAX_ROUNDS = 100
MAX_GROWTH_CAP = 20
DEALT_RULE = f"Type one to {MOST_DEALT} different levels from 1 to {TOP_LEVEL}, such as 5, 4, 3."

# Each figure's setting, by whether the game is quick. Dealt triples are what make it so.
_BOTH = ("card_rounds", "arena_rounds", "growth_cap")
SETTING_OF = {
    False: {f"full_{name}": name for name in _BOTH},
    True: {f"quick_{name}": name for name in (*_BOTH, "dealt")},
}
FIGURES = (*SETTING_OF[False], *SETTING_OF[True])


def levels_of(dealt: int) -> tuple[int, ...]:
    """Every figure is a whole number, so the levels dealt are kept as its digits: 543."""
    return tuple(int(digit) for digit in str(dealt))


def as_figure(levels: Iterable[int]) -> int:
    return int("".join(str(level) for level in levels))


def check_dealt(dealt: int) -> None:
    levels = levels_of(dealt) if dealt > 0 else (0,)
    in_deck = all(1 <= level <= TOP_LEVEL for level in levels)
    if not in_deck or not len(set(levels)) == len(levels) <= MOST_DEALT:
        raise ValidationError(DEALT_RULE)


def usual(figure: str) -> int:
    """The engine's own default. Migrations call this by name."""
    quick = figure in SETTING_OF[True]
    value = getattr(STANDARD_QUICK if quick else STANDARD_FULL, SETTING_OF[quick][figure])
    return value if isinstance(value, int) else as_figure(value)


def settings_of(version: object, quick: bool) -> dict[str, Any]:
    found = {name: getattr(version, figure) for figure, name in SETTING_OF[quick].items()}
    return found | ({"dealt": levels_of(found["dealt"])} if quick else {})

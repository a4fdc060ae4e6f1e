"""The defaults and limits of a rate card's Dragon columns. Migrations call them by name."""

from django.core.exceptions import ValidationError

MAX_ROUNDS = 100
MAX_GROWTH_CAP = 20
MOST_DEALT = 3
TOP_LEVEL = 5
DEALT_RULE = f"Type one to {MOST_DEALT} different levels from 1 to {TOP_LEVEL}, such as 5, 4, 3."

USUAL = {
    "full_card_rounds": 40,
    "full_arena_rounds": 12,
    "full_growth_cap": 5,
    "quick_card_rounds": 18,
    "quick_arena_rounds": 8,
    "quick_growth_cap": 5,
    "quick_dealt": 543,
}


def usual(figure: str) -> int:
    return USUAL[figure]


def levels_of(dealt: int) -> tuple[int, ...]:
    """Every figure is a whole number, so the levels dealt are kept as its digits: 543."""
    return tuple(int(digit) for digit in str(dealt))


def check_dealt(dealt: int) -> None:
    levels = levels_of(dealt) if dealt > 0 else (0,)
    in_deck = all(1 <= level <= TOP_LEVEL for level in levels)
    if not in_deck or not len(set(levels)) == len(levels) <= MOST_DEALT:
        raise ValidationError(DEALT_RULE)

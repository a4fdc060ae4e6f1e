"""Which puzzle comes next."""

import random
from collections import Counter
from collections.abc import Mapping
from datetime import date, timedelta

from django.utils import timezone

from core.models import Player, PuzzleAttempt

# By puzzle, from 1 upwards.
Difficulties = Mapping[str, int]

FIRST_LEVEL = 1.5
UP, DOWN_FOR_A_MISS, DOWN_FOR_GIVING_UP = 0.5, 0.5, 1.0
# A puzzle comes again once all that are new lie so much further from the player's level.
REPEAT_COST = 3
# So that practice does not spoil the coming days.
DAYS_KEPT_BACK = 60


def today() -> date:
    """The site's, so that everyone has the same puzzle at any moment."""
    return timezone.localdate(timezone=timezone.get_default_timezone())


def of_day(difficulties: Difficulties, day: date) -> str:
    """None comes twice until all have come."""
    return sorted(difficulties)[day.toordinal() % len(difficulties)]


def near_level(difficulties: Difficulties, player: Player) -> str:
    history = list(player.puzzle_attempts.order_by("pk"))
    level = _level(history, max(difficulties.values()))
    seen = Counter(attempt.puzzle for attempt in history)
    days = range(min(DAYS_KEPT_BACK, len(difficulties) // 2))
    kept_back = {of_day(difficulties, today() + timedelta(days=ahead)) for ahead in days}
    others = sorted(difficulties.keys() - kept_back)
    random.shuffle(others)
    return min(others, key=lambda each: abs(difficulties[each] - level) + REPEAT_COST * seen[each])


def _level(history: list[PuzzleAttempt], hardest: int) -> float:
    """It settles where half are solved without a miss."""
    level = FIRST_LEVEL
    for attempt in history:
        if attempt.solved:
            level += -DOWN_FOR_A_MISS if attempt.missed else UP
        elif not attempt.is_open:
            level -= DOWN_FOR_GIVING_UP
        level = min(max(level, 1), hardest)
    return level

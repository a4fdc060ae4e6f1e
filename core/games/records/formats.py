"""Which record format goes with which rule set, so that an older checker refuses newer rules."""

from collections.abc import Mapping
from typing import Any

from core.games.catalogue import LATER_FORMATS

FIRST_FORMAT = 1
KNOWN_FORMATS = frozenset({FIRST_FORMAT, *LATER_FORMATS.values()})


def format_of(game: str, ruleset: int) -> int | None:
    """None for a rule set that the game does not have."""
    return FIRST_FORMAT if ruleset == 1 else LATER_FORMATS.get((game, ruleset))


def ruleset_of(rules: Mapping[str, Any]) -> Any:
    return rules.get("ruleset", 1)

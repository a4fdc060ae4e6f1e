"""Which record format goes with which rule set, so that an older checker refuses newer rules."""

from collections.abc import Mapping
from typing import Any

# By game and rule set.
FORMATS: Mapping[tuple[str, int], int] = {
    ("chinchirorin", 1): 1,
    ("dragon", 1): 1,
    ("dragon", 2): 2,
}


def ruleset_of(rules: Mapping[str, Any]) -> Any:
    return rules.get("ruleset", 1)

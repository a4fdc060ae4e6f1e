"""What a group's settings may be, whether its admins choose them or staff do."""

from collections.abc import Mapping
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django.conf import settings
from django.core.exceptions import ValidationError

from core.models import Group
from core.policies.registry import POLICIES
from core.rates import current

ROUND_RATES = tuple(step * 10**power for power in range(7) for step in (1, 2, 5))


def rate_choices(lowest: int, highest: int) -> list[int]:
    return sorted({lowest, highest} | {rate for rate in ROUND_RATES if lowest < rate < highest})


@cache
def zones() -> list[str]:
    # Etc/GMT+7 is seven hours behind, which no one who types it means.
    return sorted(zone for zone in available_timezones() if not zone.startswith("Etc/"))


def zone_called(name: str) -> str | None:
    """By its whole name, or by its city."""
    typed = "_".join(name.casefold().split())
    named = [zone for zone in zones() if zone.casefold() == typed]
    cities = [zone for zone in zones() if zone.casefold().endswith(f"/{typed}")]
    return next(iter(named or cities), None)


def check(group: Group, changes: Mapping[str, Any]) -> None:
    """`group` holds the changes already. What they leave alone may stay, even if now off offer."""
    rates = current.in_force(group)
    highest = current.highest_rate(group, rates)
    allowed: dict[str, Any] = {
        "language": dict(settings.LANGUAGES),
        "time_zone": ("", *zones()),
        "default_rate": (None, *rate_choices(rates.lowest_rate, highest)),
        "highest_rate": (None, *rate_choices(rates.lowest_rate, rates.highest_rate)),
        **{policy.clock_field: policy.clock_choices for policy in POLICIES.values()},
    }
    faults = {
        name: "That is not on offer."
        for name, value in changes.items()
        if name in allowed and value not in allowed[name]
    }
    if "default_rate" in faults and changes["default_rate"] > highest:
        faults["default_rate"] = f"Choose no more than the highest rate, which is {highest:,}."
    switches = {policy.switch_field for policy in POLICIES.values() if policy.switch_field}
    if (switched := switches & changes.keys()) and not any(getattr(group, s) for s in switches):
        faults |= dict.fromkeys(switched, "Leave at least one game on.")
    if faults:
        raise ValidationError(faults)

"""A group's settings: what they may be, and changing them, whether its admins do or staff."""

from collections.abc import Mapping
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from core.competitions import seasons
from core.games.registry import POLICIES
from core.matches.changes import announce
from core.models import Group
from core.models.locks import lock_group
from core.models.matches import OPEN
from core.people import staff
from core.puzzles import in_groups
from core.rates import current

# In the audit log, the plain names are a rate card's.
LOGGED_AS = {"default_rate": "default_rate_here", "highest_rate": "highest_rate_here"}

ROUND_RATES = tuple(step * 10**power for power in range(7) for step in (1, 2, 5))


@transaction.atomic
def configure(group: Group, **settings: Any) -> Group:
    group = lock_group(group.pk)
    for name, value in settings.items():
        setattr(group, name, value)
    check(group, settings)
    group.save(update_fields=list(settings))
    if "time_zone" in settings:
        seasons.follow_zone(group)
    if "daily_puzzle" in settings:
        in_groups.follow_setting(group)
    if "language" in settings:
        showing = group.matches.filter(status__in=OPEN)
        showing.update(version=F("version") + 1, changed_at=timezone.now())
        for match_id, version in showing.values_list("pk", "version"):
            announce(match_id, version)
    return group


@transaction.atomic
def configure_as_staff(actor: User, group: Group, reason: str, **settings: Any) -> None:
    """Saves those that differ from `group`, so a change by its own admins to another stands."""
    staff.require_admin(actor)
    if not group.is_group_chat:
        raise ValidationError("Only a group chat has settings.")
    changed = {name: value for name, value in settings.items() if value != getattr(group, name)}
    if not changed:
        raise ValidationError("These are its settings already, so nothing was saved.")
    before = lock_group(group.pk)
    configure(group, **changed)
    changes = {
        LOGGED_AS.get(name, name): [getattr(before, name), new] for name, new in changed.items()
    }
    staff.audit(actor, "group_settings_changed", group, reason, changes=changes)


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

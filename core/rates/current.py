"""Which rates are in force."""

from datetime import datetime

from django.db.models import Q, QuerySet
from django.utils import timezone

from core.db.prepared import prepared
from core.models import Group, RateVersion


def in_force(group: Group) -> RateVersion:
    for version in _in_force(group.rate_card_id, timezone.now()):
        return version
    # None has started if the system clock was put back just after installing.
    return RateVersion.objects.filter(card__is_default=True).earliest("starts_at")


@prepared
def _in_force(card_id: int | None, now: datetime) -> QuerySet[RateVersion]:
    # A group's own card goes first, but may not have started yet.
    started = RateVersion.objects.filter(
        Q(card=card_id) | Q(card__is_default=True), starts_at__lte=now
    )
    return started.select_related("card").order_by("card__is_default", "-starts_at", "-number")[:1]


def default_rate(group: Group, rates: RateVersion) -> int:
    """The group's own choice, kept within what is allowed."""
    wanted = group.default_rate or rates.default_rate
    return min(max(wanted, rates.lowest_rate), highest_rate(group, rates))


def highest_rate(group: Group, rates: RateVersion) -> int:
    """The group's own limit, kept within what the card allows."""
    return min(max(group.highest_rate or rates.highest_rate, rates.lowest_rate), rates.highest_rate)

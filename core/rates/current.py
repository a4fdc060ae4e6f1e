"""Which rates are in force."""

from django.utils import timezone

from core.models import Group, RateVersion


def in_force(group: Group) -> RateVersion:
    started = RateVersion.objects.filter(starts_at__lte=timezone.now()).select_related("card")
    newest_first = started.order_by("-starts_at", "-number")
    # A group's own card may not have started yet.
    own = newest_first.filter(card=group.rate_card_id).first() if group.rate_card_id else None
    default = own or newest_first.filter(card__is_default=True).first()
    # None has started if the system clock was put back just after installing.
    return default or RateVersion.objects.filter(card__is_default=True).earliest("starts_at")


def default_rate(group: Group, rates: RateVersion) -> int:
    """The group's own choice, kept within what is allowed."""
    wanted = group.default_rate or rates.default_rate
    return min(max(wanted, rates.lowest_rate), highest_rate(group, rates))


def highest_rate(group: Group, rates: RateVersion) -> int:
    """The group's own limit, kept within what the card allows."""
    return min(max(group.highest_rate or rates.highest_rate, rates.lowest_rate), rates.highest_rate)

"""The demo's season."""

from datetime import datetime, timedelta

from django.utils import timezone

from core.competitions import seasons
from core.models import Group, Season
from core.policies.registry import POLICIES


def start(group: Group, since: datetime) -> None:
    """Before the demo's matches are played, so that they count."""
    last = timezone.localdate(timezone=group.zone) + timedelta(days=14)
    season = seasons.start(
        group, seasons.draft(group, "Lantern Cup", list(POLICIES), last, None).pk
    )
    Season.objects.filter(pk=season.pk).update(opened_at=since, starts_at=since)

"""Telling everyone who shows a match that it has changed."""

from django.utils import timezone

from core.db.prepared import save
from core.models import Match


def publish(match: Match) -> None:
    """Saves a locked match under a new version, so that its screens are drawn again."""
    match.version += 1
    match.changed_at = timezone.now()
    save(match)

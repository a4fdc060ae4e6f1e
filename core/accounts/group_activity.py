"""How much has been played in a group."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Max
from django.db.models.functions import Coalesce

from core.models import Match


class Activity(NamedTuple):
    # Those that started, and the people who sat in them.
    matches: int = 0
    players: int = 0
    last_played: datetime | None = None


def activity_of(groups: Collection[int]) -> dict[int, Activity]:
    """By group id, in one query that reads only these groups' matches."""
    started = Match.objects.filter(group__in=groups, started_at__isnull=False)
    rows = started.values_list("group").annotate(
        Count("pk", distinct=True),
        Count("seats__player", distinct=True),
        # Voiding changes an old match, and is no sign of life.
        last=Max(Coalesce("ended_at", "changed_at")),
    )
    return dict.fromkeys(groups, Activity()) | {pk: Activity(*rest) for pk, *rest in rows}

"""How much is played, for the staff. Each figure reads a bounded stretch, never a whole table.

`groups` are the ids of the groups to count, or None for all.
"""

from collections.abc import Collection
from datetime import date, datetime, time, timedelta
from typing import Any, NamedTuple

from django.core.cache import cache
from django.db.models import Count, Max, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from core.models import Case, Match, Seat, Status
from core.models.matches import OPEN

DAYS = 14
# A past day can still gain a player, who joins a long match.
PAST_DAYS_KEPT_SECONDS = 600

Groups = set[int] | None


class Day(NamedTuple):
    date: date
    matches: int
    players: int


def live_matches(groups: Groups) -> QuerySet[Match]:
    return _matches(groups).filter(status=Status.LIVE, set_aside_at=None)


def matches_set_aside(groups: Groups) -> QuerySet[Match]:
    return _matches(groups).filter(status__in=OPEN, set_aside_at__isnull=False)


def open_cases(groups: Groups) -> QuerySet[Case]:
    return _within(Case.objects.filter(status=Case.Status.OPEN), groups).order_by("opened_at")


def days(groups: Groups) -> list[Day]:
    """Oldest first, in the site's time zone. A lobby that never started is no match."""
    today = timezone.localdate()
    past = [today - timedelta(days=back) for back in range(DAYS - 1, 0, -1)]
    scope = "all" if groups is None else hash(frozenset(groups))
    counted = cache.get_or_set(
        f"days:{today}:{scope}", lambda: [_day(groups, day) for day in past], PAST_DAYS_KEPT_SECONDS
    )
    return [*(counted or []), _day(groups, today)]


def recent_matches(groups: Groups, game: str) -> QuerySet[Match]:
    """Newest first."""
    since = timezone.now() - timedelta(days=DAYS)
    return _matches(groups).filter(game=game, opened_at__gte=since).order_by("-opened_at")


def _day(groups: Groups, day: date) -> Day:
    start, end = (
        datetime.combine(each, time.min, timezone.get_current_timezone())
        for each in (day, day + timedelta(days=1))
    )
    played = _matches(groups).filter(
        opened_at__gte=start, opened_at__lt=end, started_at__isnull=False
    )
    seats = Seat.objects.filter(match__in=played, player__isnull=False)
    return Day(day, played.count(), seats.values("player").distinct().count())


def _matches(groups: Groups) -> QuerySet[Match]:
    return _within(Match.objects.defer("secret", "state", "salt"), groups)


def _within(rows: QuerySet[Any], groups: Groups) -> QuerySet[Any]:
    return rows if groups is None else rows.filter(group__in=groups)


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

"""A group's points this week, this month and of all time, read from the ledger.

A refund counts in the period of the payment that it undoes. An admin's correction belongs to
no game, week or month. The ledger only grows, so a long one is read as a stored subtotal and the
rows since.
"""

from collections import Counter
from datetime import datetime, time, timedelta
from enum import StrEnum

from django.db.models import Count, Max, Q, QuerySet, Sum
from django.utils import timezone

from core.models import Group, Match, Transfer

# By game and player id.
Totals = Counter[tuple[str, int]]

# Fewer rows than this are quicker to add up again than to store.
WORTH_STORING = 1000
# Ids are given out before a commit, so a newer row may still have an unseen one below it.
SETTLED_AFTER = timedelta(minutes=2)
ACTIVE_WITHIN = timedelta(minutes=30)


class Period(StrEnum):
    WEEK = "week"
    MONTH = "month"
    ALL = "all"


def start_of(period: Period, group: Group) -> datetime | None:
    """Weeks begin on Monday."""
    if period is Period.ALL:
        return None
    today = timezone.localdate(timezone=group.zone)
    first = today - timedelta(days=today.weekday() if period is Period.WEEK else today.day - 1)
    return datetime.combine(first, time.min, group.zone)


def totals(group: Group, period: Period) -> Totals:
    since = start_of(period, group)
    stored = group.subtotals.filter(period=period, since=since).order_by("last_transfer").last()
    sums = Counter({(game, pk): won for game, pk, won in stored.totals} if stored else {})
    unread = group.transfers.filter(pk__gt=stored.last_transfer if stored else 0)
    rows = _within(unread, since)
    # Those before the period count here too, since finding the rest means reading them.
    settled = unread.filter(created_at__lt=timezone.now() - SETTLED_AFTER)
    found = settled.aggregate(count=Count("pk"), last=Max("pk"))
    if found["count"] >= WORTH_STORING:
        _add(sums, rows.filter(pk__lte=found["last"]))
        group.subtotals.filter(period=period).delete()
        listed = [[game, pk, won] for (game, pk), won in sums.items()]
        group.subtotals.create(
            period=period, since=since, last_transfer=found["last"], totals=listed
        )
        rows = rows.filter(pk__gt=found["last"])
    _add(sums, rows)
    return sums


def store_subtotals() -> None:
    """For the groups that are playing, so that no one who asks has to wait for it."""
    playing = Match.objects.filter(changed_at__gte=timezone.now() - ACTIVE_WITHIN)
    for group in Group.objects.filter(pk__in=playing.values("group"), chat_id__lt=0):
        for period in Period:
            totals(group, period)


def _within(rows: QuerySet[Transfer], since: datetime | None) -> QuerySet[Transfer]:
    if since is None:
        return rows
    paid_since = Q(reverses=None) | Q(reverses__created_at__gte=since)
    return rows.filter(paid_since, created_at__gte=since).exclude(match=None)


def _add(sums: Totals, rows: QuerySet[Transfer]) -> None:
    for side, sign in (("payee", 1), ("payer", -1)):
        for game, player, amount in rows.values_list("match__game", side).annotate(Sum("amount")):
            sums[game or "", player] += sign * amount

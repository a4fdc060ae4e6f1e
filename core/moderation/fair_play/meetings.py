"""What passed between each two people in recent matches, read from the ledger."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import QuerySet, Sum
from django.utils import timezone

from core.games.registry import policy_of
from core.models import Match, Seat, Transfer

WINDOW = timedelta(days=30)
MOST_MATCHES = 10_000


class Meeting(NamedTuple):
    """One match in which `loser` lost points or rating to `winner`. All three are ids."""

    match: int
    loser: int
    winner: int
    # Zero for a duel that was only rated.
    points: int
    gave_up_early: bool


class Recent(NamedTuple):
    meetings: list[Meeting]
    since: datetime
    # Whether `MOST_MATCHES` ended the reading before `WINDOW` did.
    cut_short: bool


class _Seat(NamedTuple):
    rating_change: int | None
    removed: bool


def recent(groups: Collection[int] | None, players: Collection[int] | None = None) -> Recent:
    """In these groups and with one of these players; None is any. Takes three queries at most."""
    since = timezone.now() - WINDOW
    # `changed_at` has the index.
    matches = Match.objects.filter(changed_at__gte=since, ended_at__gte=since)
    matches = matches.filter(started_at__isnull=False, voided_at=None, friendly=False)
    if groups is not None:
        matches = matches.filter(group__in=groups)
    if players is not None:
        matches = matches.filter(pk__in=Seat.objects.filter(player__in=players).values("match"))
    newest_first = matches.order_by("-ended_at", "-pk")
    rows = list(
        newest_first.values_list("pk", "game", "reason", "turn", "ended_at")[: MOST_MATCHES + 1]
    )
    if cut_short := len(rows) > MOST_MATCHES:
        rows.pop()
        since = rows[-1][-1] or since
    ids = newest_first.values("pk")[:MOST_MATCHES]
    seats, paid = _seats(ids), _paid(ids)
    meetings = []
    for match, game, reason, turn, _ in rows:
        early = policy_of(game).given_up_early(reason, turn)
        for loser, winner, points in _losses(seats[match], paid[match]):
            own_doing = not seats[match][loser].removed
            meetings.append(Meeting(match, loser, winner, points, early and own_doing))
    return Recent(meetings, since, cut_short)


def _seats(matches: QuerySet[Match, object]) -> dict[int, dict[int, _Seat]]:
    """By match and player. The forgotten count, or an accomplice could hide a friend's gains."""
    rows = Seat.objects.filter(match__in=matches, player__isnull=False)
    seats: dict[int, dict[int, _Seat]] = defaultdict(dict)
    fields = rows.values_list("match", "player", "rating_change", "removed_by")
    for match, player, rating_change, removed_by in fields:
        seats[match][player] = _Seat(rating_change, removed_by is not None)
    return seats


def _paid(matches: QuerySet[Match, object]) -> dict[int, Counter[tuple[int, int]]]:
    """By match, payer and payee. A reversed round is among them twice, once each way."""
    rows = Transfer.objects.filter(match__in=matches).values_list("match", "payer", "payee")
    paid: dict[int, Counter[tuple[int, int]]] = defaultdict(Counter)
    for match, payer, payee, amount in rows.annotate(Sum("amount")):
        paid[match][payer, payee] = int(amount)
    return paid


def _losses(
    seats: dict[int, _Seat], paid: Counter[tuple[int, int]]
) -> Iterator[tuple[int, int, int]]:
    for (payer, payee), amount in paid.items():
        if payer in seats and payee in seats and (net := amount - paid[payee, payer]) > 0:
            yield payer, payee, net
    if not paid and len(seats) == 2:
        (fell, loser), (rose, winner) = sorted(
            (seat.rating_change or 0, player) for player, seat in seats.items()
        )
        if fell < 0 < rose:
            yield loser, winner, 0

"""An abort is free, so aborting again and again keeps a player from rated matches for a while."""

from datetime import datetime, timedelta

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from core.db.prepared import prepared
from core.games.protocol import ABORTED
from core.models import Match, Player, Seat
from core.models.players import selves_of
from core.refusals import Refused, Why

LIMIT = 3
WINDOW = timedelta(days=1)
PAUSE = timedelta(hours=1)
# How long a search keeps the two players of an aborted duel apart.
APART = timedelta(minutes=5)


def paused_until(player: Player) -> datetime | None:
    """When they may play rated matches again; None if they may now."""
    now = timezone.now()
    times = [ended for (ended,) in _latest(player.pk, now - PAUSE - WINDOW)[:LIMIT] if ended]
    if len(times) < LIMIT or times[0] - times[-1] >= WINDOW:
        return None
    until = times[0] + PAUSE
    return until if until > now else None


def would_pause(seat: Seat) -> bool:
    """Whether aborting this match now would be one too many."""
    if seat.player is None or seat.match.has_computer or seat.match.restored_after is not None:
        return False
    return len(_latest(seat.player.pk, timezone.now() - WINDOW)) + 1 >= LIMIT


@prepared
def _latest(player_id: int, since: datetime) -> QuerySet[Seat, tuple[datetime | None]]:
    """When they aborted, newest first."""
    theirs = Seat.objects.filter(
        # Being removed by an admin is not their doing. With `=None`, SQLite would read every seat.
        ~Q(removed_by__isnull=False),
        player__in=selves_of(player_id),
        match__reason=ABORTED,
        match__voided_at=None,
        match__restored_after=None,
        match__ended_at__gt=since,
        match__moves__number=F("match__move_count"),
        match__moves__seat=F("number"),
    ).exclude(match__seats__computer__gt="")
    return theirs.order_by("-match__ended_at").values_list("match__ended_at")


def recent_opponents(player: Player) -> set[int]:
    """The ids of those with whom a duel has just been aborted, by either side."""
    aborted = Match.objects.filter(
        seats__player__in=player.selves, reason=ABORTED, ended_at__gt=timezone.now() - APART
    )
    both = Player.objects.filter(seats__match__in=aborted).values_list("pk", "successor")
    return {successor or pk for pk, successor in both} - {player.pk}


def require_unpaused(player: Player) -> None:
    if until := paused_until(player):
        # Times are told to the minute, and the one told must not be too early.
        told = until + timedelta(seconds=59.999999)
        raise Refused(Why.TOO_MANY_ABORTS, aborts=LIMIT, until=told)

"""No clock runs out over time in which a move could not have reached us."""

from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from core.db.prepared import prepared
from core.health import heartbeats, system_clock
from core.matches import queued
from core.models import Heartbeat, Match, Outage, Role, Status
from core.models.uptime import WEB

# What an outage leaves on a clock at least, or the whole clock if that is shorter.
LEAST_AFTER_OUTAGE = timedelta(minutes=1)
# A long outage leaves up to this share of the clock.
SHARE_AFTER_OUTAGE = 0.2
# A user of the live board waits for the web too, but not for ever: it may be gone for good.
WAIT_FOR_WEB = timedelta(days=1)

Span = tuple[datetime, datetime]


def after_outages(deadline: datetime, full: timedelta) -> datetime:
    """For a wait of `full` length that only the chat can end, and whose deadline is never moved."""
    start = deadline - full
    return _put_off(deadline, full, _outages(start, on_web=False), start)[0]


def give_back(match: Match, full: timedelta) -> bool:
    """Puts a locked match's deadline off by what outages took from it. The caller saves."""
    if match.deadline is None:
        return False
    start = match.deadline - full
    start = max(start, match.excused_until or start)
    if not _outages_after(start):
        return False
    outages = _outages(start, _uses_live_board(match))
    # A lobby runs out whether it is shown or not.
    stopped = match.unshown_since if match.status == Status.LIVE else None
    deadline, until = _put_off(match.deadline, full, outages, start, stopped)
    if deadline == match.deadline:
        return False
    match.deadline, match.excused_until = deadline, until
    return True


def not_run_out() -> Q:
    """Of matches: time is left, or will be once an outage has been given back."""
    deadline = OuterRef("deadline")
    over = Outage.objects.filter(role=Role.BOT, started_at__lt=deadline, ended_at__gt=deadline)
    going_on = Heartbeat.objects.filter(role=Role.BOT, at__lt=deadline - heartbeats.USUAL_GAP)
    return Q(deadline__gt=timezone.now()) | Q(Exists(over)) | Q(Exists(going_on))


def after_set_back(match: Match, full: timedelta, now: datetime) -> None:
    """Mends a clock that was set by a later time than the system now tells. The caller saves."""
    if system_clock.is_ahead(match.unreachable_since, now):
        match.unreachable_since = now
    if system_clock.is_ahead(match.excused_until, now):
        match.excused_until = now
    if system_clock.is_ahead(match.unshown_since, now):
        match.unshown_since, match.deadline = now, now + full
    elif system_clock.is_ahead(match.deadline, latest := (match.unshown_since or now) + full):
        match.deadline = latest


def heard_until(match: Match, deadline: datetime, now: datetime) -> datetime | None:
    """Up to when a move would have reached us."""
    heard = heartbeats.last(Role.BOT)
    if heard and now - deadline < WAIT_FOR_WEB and _uses_live_board(match):
        return min(heard, heartbeats.last(WEB) or heard)
    return heard


def bot_has_had_its_chance(now: datetime) -> bool:
    """A day in which the bot itself was down is no fault of the chat's."""
    just_back = Outage.objects.filter(
        role=Role.BOT, ended_at__gt=now - timedelta(minutes=10)
    ).exists()
    return heartbeats.is_alive(Role.BOT) and not just_back


def _uses_live_board(match: Match) -> bool:
    """Whether an outage of the web may keep someone on the clock from moving."""
    return match.status == Status.LIVE and any(s.board_open_until for s in queued.awaited(match))


def _put_off(
    deadline: datetime,
    full: timedelta,
    outages: list[Span],
    counted: datetime,
    stopped: datetime | None = None,
) -> tuple[datetime, datetime]:
    """The new deadline, and up to when outages are now counted, so that none counts twice."""
    for began, ended in outages:
        # Time to notice that play goes on. Whoever has waited long has stopped looking.
        floor = min(max(LEAST_AFTER_OUTAGE, min(ended - began, full * SHARE_AFTER_OUTAGE)), full)
        began, ended = min(began, stopped or began), min(ended, stopped or ended)
        if began < deadline and ended >= counted:
            deadline = max(deadline + (ended - max(began, counted)), ended + floor)
            counted = ended
    return deadline, counted


def _outages(since: datetime, on_web: bool) -> list[Span]:
    """In order. One that is still going on is among them, since a later one may end first."""
    roles, now = (Role.BOT, WEB) if on_web else (Role.BOT,), timezone.now()
    # The heartbeats first: an outage is noted before its role's heartbeat moves on.
    silent = [at for at in map(heartbeats.last, roles) if at and now - at > heartbeats.USUAL_GAP]
    over = [(o.started_at, o.ended_at) for o in _outages_after(since) if o.role in roles]
    going_on = [(at, min(now, at + WAIT_FOR_WEB)) for at in silent]
    return sorted(over + going_on) if over else []


@prepared
def _outages_after(start: datetime) -> QuerySet[Outage]:
    return Outage.objects.filter(ended_at__gt=start)

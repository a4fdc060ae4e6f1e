"""The one timer: finding the matches that are due, and acting on each."""

import math
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from prometheus_client import Histogram

from core.db.prepared import prepared, save
from core.games.protocol import CANCELLED, By
from core.games.registry import engine_of, policy_of, position_of
from core.health import heartbeats, system_clock
from core.matches import deadlines, outages, queued
from core.matches.changes import publish
from core.matches.finish import EXPIRED, finish
from core.matches.moves import play, quit_match
from core.models import Match, NoticeKind, Role, Seat, Status, StoredUpdate
from core.models.locks import locked_match
from core.models.matches import UNTOUCHED_LIMIT

# A match whose task was lost is found again after this long.
LEASE = timedelta(seconds=5)
BATCH = 500
# Beat is quick to ask again when a tap or the bot's next heartbeat is awaited; slow in an outage.
MOMENT = timedelta(seconds=0.1)

CLOCK_LATENESS = Histogram(
    "dragonbowl_clock_lateness_seconds",
    "From a turn's deadline to its being timed out.",
    buckets=(0.25, 0.5, 1, 1.5, 2, 3, 5, 10, 30, 60),
)


class Due(NamedTuple):
    match_id: int
    version: int
    for_computer: bool


def lease_due() -> list[Due]:
    now = timezone.now()
    # Nearly every scan finds nothing, and should take no lock for it.
    if seconds_until_due() > 0:
        return []
    due = _timed().filter(due_at__lte=now)
    heard = heartbeats.last(Role.BOT)
    if system_clock.is_ahead(heard, now):
        # Such a heartbeat would vouch for time that is yet to come.
        system_clock.follow_set_back()
        return []
    if heard and now - heard < heartbeats.USUAL_GAP:
        # A worker could only hand these back, to wait for the bot's next heartbeat.
        due = due.exclude(deadline__gt=heard, deadline__lte=now)
    with transaction.atomic():
        rows = due.select_for_update(skip_locked=True, no_key=True)[:BATCH]
        leased = [Due(*row) for row in rows.values_list("pk", "version", "computer_to_move")]
        Match.objects.filter(pk__in=[each.match_id for each in leased]).update(due_at=now + LEASE)
    return leased


def seconds_until_due() -> float:
    """Of the match that is due first."""
    return next(((at - timezone.now()).total_seconds() for (at,) in _first_due() if at), math.inf)


def _timed() -> QuerySet[Match]:
    return Match.objects.filter(due_at__isnull=False, set_aside_at=None).order_by("due_at")


@prepared
def _first_due() -> QuerySet[Match, tuple[datetime | None]]:
    return _timed().values_list("due_at")[:1]


def advance(match_id: int, version: int) -> None:
    """Safe to run twice, or late: it acts only on the version that was found due."""
    with locked_match(match_id) as match:
        if match.version != version or match.set_aside_at:
            return
        if match.deadline is None:
            if match.is_open and not (match.is_timed or match.computer_to_move):
                _close_if_untouched(match)
            return
        # In this order: a tap is stored, and an outage noted, before the heartbeat moves on.
        now, full, told = timezone.now(), deadlines.full_time(match), match.deadline
        heard = outages.heard_until(match, told, now)
        outages.after_set_back(match, full, now)
        outages.give_back(match, full)
        if later := _act(match, match.deadline, heard, now):
            match.due_at = later
            if match.deadline == told:
                save(match, "due_at", "reminded", "unshown_since", "unreachable_since")
            else:
                publish(match)


def _close_if_untouched(match: Match) -> None:
    now, limit = timezone.now(), match.changed_at + UNTOUCHED_LIMIT
    if limit <= now and outages.bot_has_had_its_chance(now):
        finish(match, CANCELLED)
    else:
        match.due_at = max(limit, now + LEASE)
        save(match, "due_at")


def _act(
    match: Match, deadline: datetime, heard: datetime | None, now: datetime
) -> datetime | None:
    """Does what is due, or returns when to look again."""
    if match.status == Status.LOBBY:
        return _expire(match, deadline, heard, now)

    if match.unshown_since:
        # Being shown sets the clock going again.
        give_up = (match.unreachable_since or match.unshown_since) + deadlines.UNSHOWN_LIMIT
        if now < give_up:
            return give_up
        if not outages.bot_has_had_its_chance(now):
            return now + LEASE
        finish(match, CANCELLED)
        return None

    if now < deadline:
        look = deadlines.next_look(match)
        if look and look <= now:
            match.reminded = True
            for seat in queued.awaited(match):
                deadlines.call_to_table(match, NoticeKind.REMINDER, seat)
        return deadlines.next_look(match)

    if heard is None or heard < deadline:
        listening = heard and now - heard < heartbeats.LONGEST_GAP
        return _soon(deadline, now) if listening else now + LEASE
    awaited = queued.awaited(match)
    if any(_may_have_moved(seat, deadline) for seat in awaited):
        return _soon(deadline, now)
    CLOCK_LATENESS.observe((now - deadline).total_seconds())
    for seat in awaited:
        _time_out(match, seat)
    return None


def _expire(
    lobby: Match, deadline: datetime, heard: datetime | None, now: datetime
) -> datetime | None:
    """Closes an idle lobby, unless a Join may be waiting behind an outage."""
    if now < deadline:
        return deadline
    if heard and heard < deadline - heartbeats.USUAL_GAP:
        return now + LEASE
    finish(lobby, EXPIRED)
    return None


def _may_have_moved(seat: Seat, deadline: datetime) -> bool:
    mover = seat.player.telegram_id if seat.player else None
    # A tap may have waited at Telegram through a gap too short to be an outage.
    return bool(mover and _unhandled(mover, deadline + heartbeats.LONGEST_GAP))


def _soon(deadline: datetime, now: datetime) -> datetime:
    """Ever less soon, or asking would take the processor from a bot that is already behind."""
    return now + min(max(MOMENT, (now - deadline) / 4), LEASE)


@prepared
def _unhandled(sender_id: int, by: datetime) -> QuerySet[StoredUpdate]:
    return StoredUpdate.objects.filter(handled=False, sender_id=sender_id, received_at__lte=by)[:1]


def _time_out(match: Match, seat: Seat) -> None:
    seat.timeouts += 1
    save(seat, "timeouts")
    if way_out := policy_of(match.game).last_time_out(match, seat):
        # Before any move that they owe, which could end the round and deal them the next.
        quit_match(match, seat, By.CLOCK, way_out)
        return
    turn = match.turn
    while match.status == Status.LIVE and match.turn == turn:
        play(match, seat, engine_of(match).clock_move(position_of(match)), By.CLOCK)

"""Setting a match's clock. `core.matches.timeouts` acts when it runs out."""

from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from core.db.prepared import prepared, save
from core.games.protocol import Turn
from core.games.registry import policy_of
from core.health import heartbeats, system_clock
from core.matches import queued
from core.matches.changes import publish, publish_clock
from core.models import Heartbeat, Match, Notice, NoticeKind, Outage, Role, Seat, Status
from core.models.locks import locked_match
from core.models.uptime import WEB

# Edits notify no one, and past this players have put their phones away.
LONG_CLOCK_SECONDS = 300
REMINDER_SHARE = 0.2
# For the next step of a turn, when the last was handled only after the deadline.
LATE_STEP_GRACE = timedelta(seconds=5)
UNSHOWN_LIMIT = timedelta(days=1)
# Or the whole clock, if that is shorter.
LEAST_AFTER_OUTAGE = timedelta(minutes=1)

Span = tuple[datetime, datetime]


def allowance(match: Match) -> timedelta:
    first_turn = match.turn <= len(match.seated)
    return timedelta(seconds=match.clock) + policy_of(match.game).first_turn_extra * first_turn


def next_look(match: Match) -> datetime | None:
    """When the clock next has something to do: remind, time out, or give the chat up."""
    if match.deadline and match.unshown_since and match.status == Status.LIVE:
        return (match.unreachable_since or match.unshown_since) + UNSHOWN_LIMIT
    if match.deadline and match.turn and match.clock > LONG_CLOCK_SECONDS and not match.reminded:
        return match.deadline - timedelta(seconds=match.clock * REMINDER_SHARE)
    return match.deadline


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
    outages = _outages(start, uses_live_board(match))
    # A lobby runs out whether it is shown or not.
    stopped = match.unshown_since if match.status == Status.LIVE else None
    deadline, until = _put_off(match.deadline, full, outages, start, stopped)
    if deadline == match.deadline:
        return False
    match.deadline, match.excused_until = deadline, until
    return True


def uses_live_board(match: Match) -> bool:
    """Whether an outage of the web may keep someone on the clock from moving."""
    return match.status == Status.LIVE and any(s.board_open_until for s in queued.awaited(match))


def not_run_out() -> Q:
    """Of matches: time is left, or will be once an outage has been given back."""
    deadline = OuterRef("deadline")
    over = Outage.objects.filter(role=Role.BOT, started_at__lt=deadline, ended_at__gt=deadline)
    going_on = Heartbeat.objects.filter(role=Role.BOT, at__lt=deadline - heartbeats.USUAL_GAP)
    return Q(deadline__gt=timezone.now()) | Q(Exists(over)) | Q(Exists(going_on))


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
        floor = min(max(LEAST_AFTER_OUTAGE, min(ended - began, full * REMINDER_SHARE)), full)
        began, ended = min(began, stopped or began), min(ended, stopped or ended)
        if began < deadline and ended >= counted:
            deadline = max(deadline + (ended - max(began, counted)), ended + floor)
            counted = ended
    return deadline, counted


def _outages(since: datetime, on_web: bool) -> list[Span]:
    """In order. One that is still going on is among them, since a later one may end first."""
    roles, now = (Role.BOT, WEB) if on_web else (Role.BOT,), timezone.now()
    # The pulses first: an outage is noted before its role's heartbeat moves on.
    silent = [at for at in map(heartbeats.last, roles) if at and now - at > heartbeats.USUAL_GAP]
    over = [(o.started_at, o.ended_at) for o in _outages_after(since) if o.role in roles]
    # The web may be gone for good.
    going_on = [(at, min(now, at + UNSHOWN_LIMIT)) for at in silent]
    return sorted(over + going_on) if over else []


@prepared
def _outages_after(start: datetime) -> QuerySet[Outage]:
    return Outage.objects.filter(ended_at__gt=start)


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


def await_decision(match: Match, turn: Turn, same_clock: bool = False) -> None:
    """A new decision is open on a locked match. The caller saves it."""
    same_turn = turn.number == match.turn
    if same_clock:
        # Whoever is on turn now has been able to move since this clock began.
        match.decision += 1
        match.turn, match.turn_seat = turn
        match.due_at = next_look(match)
    else:
        _open_decision(match, turn)
    if same_turn and match.seated[turn.seat].board_is_open:
        # They have seen this turn, and a confirmation of each step would take a second write.
        _start_clock(match)


def _open_decision(match: Match, turn: Turn) -> None:
    now = timezone.now()
    match.decision += 1
    if turn.number == match.turn:
        match.unshown_since = match.unshown_since or now
        if match.deadline and match.deadline < match.unshown_since:
            give_back(match, allowance(match))
            match.deadline = max(match.deadline, match.unshown_since + LATE_STEP_GRACE)
        return

    seat = match.seated[turn.seat]
    match.turn, match.turn_seat = turn
    match.unshown_since = now
    match.reminded, match.excused_until = False, None
    match.computer_to_move = seat.player is None
    if match.computer_to_move:
        match.deadline = None
        match.due_at = now + policy_of(match.game).computer_pause
        return
    match.deadline = now + allowance(match)
    match.due_at = next_look(match)
    for each in queued.awaited(match):
        if match.clock > LONG_CLOCK_SECONDS or each.timeouts:
            call_to_table(match, NoticeKind.TURN, each)


def call_to_table(match: Match, kind: NoticeKind, seat: Seat | None = None) -> None:
    seat = seat or match.seated[match.turn_seat or 0]
    Notice.objects.create(
        kind=kind,
        group_id=match.group_id if match.venue.has_board else None,
        topic=match.topic,
        match=match,
        turn=queued.turn_of(match, seat),
        player=seat.player,
    )


def shown(match: Match) -> None:
    """A locked match's open decision can now be seen, so the time waited is given back.

    Any transport reports this, and the first to do so starts the clock.
    """
    if match.unshown_since and match.stakes_changed_at and match.status == Status.LOBBY:
        # The time to leave runs from now.
        match.stakes_changed_at = timezone.now()
        save(match, "stakes_changed_at")
    if _start_clock(match):
        # The chat was drawn with the deadline as it stood before an outage.
        publish(match)
    else:
        publish_clock(match)


def _start_clock(match: Match) -> bool:
    """Whether it found an outage to give back."""
    now, excused = timezone.now(), False
    if match.deadline and match.status == Status.LIVE:
        full = allowance(match)
        after_set_back(match, full, now)
        if match.unshown_since and match.deadline - match.unshown_since < full:
            # Now, since the time waited could carry an outage out of the clock's sight.
            excused = give_back(match, full)
    since, match.unshown_since, match.unreachable_since = match.unshown_since, None, None
    if match.deadline and since and not match.set_aside_at:
        waited = max(now - since, timedelta(0))
        match.deadline += waited
        if match.excused_until:
            match.excused_until = min(match.excused_until + waited, now)
        match.due_at = next_look(match)
    return excused


def hold(match: Match) -> None:
    """Stops a locked match's clock until it is `shown` again."""
    match.unshown_since = match.unshown_since or timezone.now()
    if match.deadline and not match.set_aside_at:
        match.due_at = next_look(match)
    publish_clock(match)


def unreachable(match_id: int) -> None:
    """The match's chat turns the bot away. Its clock stands still until it is `shown` again."""
    with locked_match(match_id) as match:
        if match.is_open and not match.unreachable_since:
            match.unreachable_since = timezone.now()
            hold(match)

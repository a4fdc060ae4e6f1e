"""Setting a match's clock. `core.matches.timeouts` acts when it runs out."""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from core.db.locks import locked_match
from core.db.prepared import prepared, save
from core.games.protocol import Turn
from core.health import heartbeats, system_clock
from core.matches import queued
from core.matches.changes import publish_clock
from core.models import Match, Notice, NoticeKind, Outage, Seat, Status
from core.policies.registry import policy_of

# Edits notify no one, and past this players have put their phones away.
LONG_CLOCK_SECONDS = 300
REMINDER_SHARE = 0.2
# For the next step of a turn, when the last was handled only after the deadline.
LATE_STEP_GRACE = timedelta(seconds=5)
UNSHOWN_LIMIT = timedelta(days=1)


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


def after_outages(match: Match, deadline: datetime) -> datetime:
    """The deadline, put off if the bot stopped listening while this clock ran."""
    outages = _outages_between(deadline - allowance(match), deadline)
    return max(
        [deadline, *(o.ended_at + fresh_time(match, o.ended_at - o.started_at) for o in outages)]
    )


def fresh_time(match: Match, outage: timedelta) -> timedelta:
    """What the mover gets after an outage that lasted so long."""
    if outage > heartbeats.LONGEST_GAP:
        return allowance(match)
    # Or a hiccup a day would keep a clock of days from ever running out.
    return min(allowance(match), timedelta(seconds=LONG_CLOCK_SECONDS))


@prepared
def _outages_between(start: datetime, end: datetime) -> QuerySet[Outage]:
    return Outage.objects.filter(started_at__lt=end, ended_at__gt=start)


def after_set_back(match: Match, full: timedelta, now: datetime) -> None:
    """Mends a clock that was set by a later time than the system now tells. The caller saves."""
    if system_clock.is_ahead(match.unreachable_since, now):
        match.unreachable_since = now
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
            match.deadline = max(
                after_outages(match, match.deadline), match.unshown_since + LATE_STEP_GRACE
            )
        return

    seat = match.seated[turn.seat]
    match.turn, match.turn_seat = turn
    match.unshown_since = now
    match.reminded = False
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
        group_id=None if match.direct else match.group_id,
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
    _start_clock(match)
    publish_clock(match)


def _start_clock(match: Match) -> None:
    now = timezone.now()
    if match.deadline and match.status == Status.LIVE:
        after_set_back(match, allowance(match), now)
    since, match.unshown_since, match.unreachable_since = match.unshown_since, None, None
    if match.deadline and since and not match.set_aside_at:
        if match.status == Status.LIVE and match.deadline - since < allowance(match):
            # Now, since the time given back could carry an outage out of the clock's sight.
            forgiven = after_outages(match, match.deadline)
            match.deadline = min(forgiven, since + allowance(match))
        match.deadline += max(now - since, timedelta(0))
        match.due_at = next_look(match)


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

"""Setting a match's clock. `core.matches.timeouts` acts when it runs out."""

from datetime import datetime, timedelta

from django.utils import timezone

from core.db.prepared import save
from core.games.protocol import Turn
from core.games.registry import policy_of
from core.matches import outages, queued
from core.matches.changes import publish, publish_clock
from core.models import Match, Notice, NoticeKind, Offer, Seat, Status
from core.models.locks import locked_match
from core.models.matches import UNTOUCHED_LIMIT

# Edits notify no one, and past this players have put their phones away.
LONG_CLOCK_SECONDS = 300
REMINDER_SHARE = 0.2
# For the next step of a turn, when the last was handled only after the deadline.
LATE_STEP_GRACE = timedelta(seconds=5)
UNSHOWN_LIMIT = timedelta(days=1)
# A lobby stands for as long as its clock, within these.
SHORTEST_WAIT = timedelta(minutes=10)
SHORTEST_INVITATION = timedelta(hours=1)
LONGEST_WAIT = timedelta(days=1)


def allowance(match: Match) -> timedelta:
    first_turn = match.turn <= len(match.seated)
    return timedelta(seconds=match.clock) + policy_of(match.game).first_turn_extra * first_turn


def lobby_lifetime(lobby: Match) -> timedelta:
    """Those who play by a long clock look in no more often than it asks."""
    invited = lobby.venue.by_offer and lobby.offer.kind == Offer.Kind.INVITATION
    shortest = SHORTEST_INVITATION if invited else SHORTEST_WAIT
    return min(max(timedelta(seconds=lobby.clock), shortest), LONGEST_WAIT)


def full_time(match: Match) -> timedelta:
    return allowance(match) if match.status == Status.LIVE else lobby_lifetime(match)


def next_look(match: Match) -> datetime | None:
    """When the clock next has something to do: remind, time out, or give the chat up."""
    if match.deadline and match.unshown_since and match.status == Status.LIVE:
        return (match.unreachable_since or match.unshown_since) + UNSHOWN_LIMIT
    if match.deadline and match.turn and match.clock > LONG_CLOCK_SECONDS and not match.reminded:
        return match.deadline - timedelta(seconds=match.clock * REMINDER_SHARE)
    return match.deadline


def await_decision(match: Match, turn: Turn, same_clock: bool = False) -> None:
    """A new decision is open on a locked match. The caller saves it."""
    same_turn, stood_still = turn.number == match.turn, bool(match.unshown_since)
    if same_clock:
        # Whoever is on turn now has been able to move since this clock began.
        match.decision += 1
        match.turn, match.turn_seat = turn
        match.due_at = next_look(match)
    else:
        _open_decision(match, turn)
    if same_turn and match.seated[turn.seat].board_is_open:
        # They have seen this turn, and a confirmation of each step would take a second write.
        _start_clock(match, stood_still)


def _open_decision(match: Match, turn: Turn) -> None:
    now = timezone.now()
    match.decision += 1
    if turn.number == match.turn:
        match.unshown_since = match.unshown_since or now
        if match.deadline and match.deadline < match.unshown_since:
            outages.give_back(match, allowance(match))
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
    if not match.is_timed:
        match.deadline, match.due_at = None, now + UNTOUCHED_LIMIT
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


def shown(match: Match, stood_still: bool = True) -> None:
    """A locked match's open decision can now be seen, so the time waited is given back.

    Any transport reports this, and the first to do so starts the clock. It has not
    `stood_still` if the same change stopped it.
    """
    if match.unshown_since and match.stakes_changed_at and match.status == Status.LOBBY:
        # The time to leave runs from now.
        match.stakes_changed_at = timezone.now()
        save(match, "stakes_changed_at")
    if _start_clock(match, stood_still):
        # The chat was drawn with the deadline as it stood before an outage.
        publish(match)
    else:
        publish_clock(match)


def _start_clock(match: Match, stood_still: bool) -> bool:
    """Whether it found an outage to give back."""
    now, excused = timezone.now(), False
    if match.deadline and match.status == Status.LIVE:
        full = allowance(match)
        outages.after_set_back(match, full, now)
        if stood_still and match.unshown_since and match.deadline - match.unshown_since < full:
            # Now, since the time waited could carry an outage out of the clock's sight.
            excused = outages.give_back(match, full)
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

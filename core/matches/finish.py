"""The one way in which matches and lobbies end."""

from collections.abc import Callable, Sequence

from django.utils import timezone

from core.games.protocol import ABORTED, CANCELLED
from core.games.registry import engine_of, policy_of, position_of
from core.ledger import rating_history, ratings
from core.ledger.points import gains
from core.matches import stakes
from core.matches.changes import publish
from core.models import Match, Seat, Status

# Why a lobby may close, beside being cancelled.
EXPIRED = "expired"
EMPTIED = "emptied"
DECLINED = "declined"


def finish(match: Match, reason: str) -> None:
    """Ends a locked match. Its points were booked move by move."""
    match.status = Status.FINISHED if match.status == Status.LIVE else Status.CLOSED
    match.reason = reason
    match.ended_at = timezone.now()
    if match.status == Status.FINISHED:
        for step in AFTER_RESULT:
            step(match)
    match.turn_seat = match.deadline = match.due_at = None
    match.unshown_since = match.set_aside_at = None
    match.computer_to_move, match.undoable = False, []
    publish(match)


def _tally(match: Match) -> None:
    for seat, points in zip(match.seated, _points(match), strict=True):
        seat.points = points
    policy_of(match.game).tally(match)
    Seat.objects.bulk_update(match.seated, ["points", "best_hand"])


def _rate(match: Match) -> None:
    if stakes.is_rated(match) and match.reason not in (CANCELLED, ABORTED):
        ratings.rate(match)
        Seat.objects.bulk_update(match.seated, ["lost", *rating_history.NOTED])


def _points(match: Match) -> Sequence[int]:
    try:
        return engine_of(match).points(position_of(match))
    except (LookupError, TypeError, ValueError):
        if not match.set_aside_at:
            raise
    # Its saved state is what is broken, and it must still be possible to cancel it.
    booked = gains(match.transfers.filter(reverses=None))
    return [booked[seat.player_id] for seat in match.seated]


# All that follows a result, in order and in its transaction. The match is saved afterwards.
# `core.apps` adds what lies above this package.
AFTER_RESULT: list[Callable[[Match], None]] = [_tally, _rate]

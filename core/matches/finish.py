"""The one way in which matches and lobbies end."""

from collections import Counter
from collections.abc import Sequence

from django.utils import timezone

from core.db.locks import locked_match
from core.games.chinchirorin.hands import HANDS, hand_of_throw
from core.games.protocol import CANCELLED
from core.ledger import ratings
from core.matches.changes import publish
from core.models import GameName, Match, Seat, Status
from core.refusals import Refused, Why

# Why a lobby may close, beside being cancelled.
EXPIRED = "expired"
EMPTIED = "emptied"
DECLINED = "declined"


def finish(match: Match, reason: str) -> None:
    """Ends a locked match. Its points were booked move by move."""
    if match.status == Status.LIVE:
        _tally(match, reason)
    match.status = Status.FINISHED if match.status == Status.LIVE else Status.CLOSED
    match.reason = reason
    match.ended_at = timezone.now()
    match.turn_seat = match.deadline = match.due_at = None
    match.unshown_since = match.set_aside_at = None
    match.computer_to_move = False
    publish(match)


def cancel(match_id: int) -> Match:
    """Stops a lobby or match from outside. Settled rounds stand."""
    with locked_match(match_id) as match:
        if not match.is_open:
            raise Refused(Why.MATCH_OVER)
        finish(match, CANCELLED)
        return match


def _tally(match: Match, reason: str) -> None:
    for seat, points in zip(match.seated, _points(match), strict=True):
        seat.points = points
    if match.game == GameName.CHINCHIRORIN:
        _note_best_hands(match)
    elif not match.friendly and reason != CANCELLED:
        ratings.rate(match)
    Seat.objects.bulk_update(
        match.seated,
        ["points", "best_hand", "rating", "rating_change", "skill_change", "uncertainty_change"],
    )


def _points(match: Match) -> Sequence[int]:
    try:
        return match.engine.points(match.position())
    except (LookupError, TypeError, ValueError):
        if not match.set_aside_at:
            raise
    # Its saved state is what is broken, and it must still be possible to cancel it.
    gains: Counter[int | None] = Counter()
    booked = match.transfers.filter(reverses=None).values_list("payer", "payee", "amount")
    for payer, payee, amount in booked:
        gains.update({payer: -amount, payee: amount})
    return [gains[seat.player_id] for seat in match.seated]


def _note_best_hands(match: Match) -> None:
    ranked = [
        (HANDS.index(hand), seat, throws[-1])
        for seat, throws in match.moves.values_list("seat", "throws")
        if throws and (hand := hand_of_throw(throws[-1]))
    ]
    for _, seat, throw in sorted(ranked, reverse=True):
        match.seated[seat].best_hand = throw

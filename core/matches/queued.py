"""Moves that wait on a match for their place in the round.

A move made ahead waits for its player's turn. Leaving waits for the round's last move, so that
it can be taken back until then. Whatever is left when the round ends is dropped.
"""

from datetime import datetime
from typing import Any, NamedTuple

from django.utils import timezone

from core.games.protocol import LEAVE, By
from core.games.registry import policy_of, position_of
from core.models import Match, Seat, Status


class Step(NamedTuple):
    """A move that is about to be played."""

    seat: int
    move: str
    by: By
    # When its player asked for it, if it has waited since.
    asked_at: datetime | None = None


def add(match: Match, seat: Seat, move: str) -> None:
    """On a locked match, as are `take` and the rest that change it. The caller saves."""
    match.queued = [*match.queued, [seat.number, move, timezone.now().isoformat()]]


def take(match: Match, move: str, seat: int | None = None) -> Step | None:
    """The oldest such move, of that seat or of any."""
    for entry in match.queued:
        who, what, at = entry
        if what == move and seat in (None, who):
            match.queued = [each for each in match.queued if each is not entry]
            return Step(who, move, By.PLAYER, datetime.fromisoformat(at))
    return None


def next_step(match: Match, state: Any, seat: int) -> Step | None:
    """The move of the seat on turn, if there is no need to wait for it."""
    policy = policy_of(match.game)
    if not (move := policy.move_ahead):
        return None
    if step := take(match, move, seat):
        return step
    if LEAVE in match.queued_by(seat):
        return Step(seat, move, By.AUTO)
    if match.seated[seat].computer and policy.shares_clock(state):
        return Step(seat, move, By.COMPUTER)
    return None


def yet_to_move(match: Match) -> list[Seat]:
    """The people who may still make the game's move ahead in this round, in order of play."""
    policy = policy_of(match.game)
    if match.status != Status.LIVE or not policy.move_ahead:
        return []
    seats = [match.seated[number] for number in policy.order_of_play(position_of(match))]
    return [s for s in seats if not (s.computer or s.left or match.queued_by(s.number))]


def awaited(match: Match) -> list[Seat]:
    """Those on a live match's clock, the seat on turn first."""
    policy, mover = policy_of(match.game), match.seated[match.turn_seat or 0]
    if not (policy.move_ahead and policy.shares_clock(position_of(match))):
        return [mover]
    return [mover, *(seat for seat in yet_to_move(match) if seat is not mover)]


def turn_of(match: Match, seat: Seat) -> int:
    """The number of an awaited seat's turn."""
    if seat.number == match.turn_seat:
        return match.turn
    return match.turn + policy_of(match.game).order_of_play(position_of(match)).index(seat.number)

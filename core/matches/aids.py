"""What helps a player against the computer: hints, take-backs and a warning."""

from collections.abc import Callable
from functools import partial

from core.games.policy import Hint, Threat
from core.games.registry import engine_of, has_aids, policy_of, position_of, set_position, view_of
from core.matches import deadlines
from core.matches.changes import publish
from core.matches.moves import check_turn
from core.matches.records import position_after
from core.models import Match, Seat, Status
from core.refusals import Refused, Why


def ask_hint(match: Match, seat: Seat) -> Callable[[], Hint]:
    """Notes it on a locked match. Call what this gives once the lock is gone: it thinks."""
    if not has_aids(match):
        raise Refused(Why.FRIENDLY_ONLY)
    check_turn(match, seat, None)
    if not match.hinted:
        match.hinted = True
        publish(match)
    return partial(policy_of(match.game).hint, view_of(match, seat.number))


def can_take_back(match: Match, seat: Seat) -> bool:
    return bool(match.undoable) and seat.number == match.turn_seat


def take_back(match: Match, seat: Seat, decision: int | None) -> None:
    """Puts a locked match back to before the player's last choice.

    The moves since leave the log, so it still replays. The decision goes on rising, so no earlier
    button acts on the position that comes back.
    """
    check_turn(match, seat, decision)
    if not can_take_back(match, seat):
        raise Refused(Why.NO_TAKE_BACK)
    *match.undoable, (number, _) = match.undoable
    match.move_count = kept = number - 1
    match.take_backs += 1
    match.moves.filter(number__gt=kept).delete()
    match.refused_taps.filter(after_move__gt=kept).update(after_move=kept)
    set_position(match, position_after(match, kept))
    turn = engine_of(match).turn(position_of(match))
    assert turn, "a move was made from here"
    deadlines.await_decision(match, turn)
    publish(match)


def warning(match: Match) -> Threat:
    """While the player can still do something about it."""
    if match.status != Status.LIVE or match.computer_to_move or not has_aids(match):
        return Threat()
    return policy_of(match.game).warning(position_of(match))

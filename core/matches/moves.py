"""The one write path for moves, whether from a person, the clock or the computer."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import NamedTuple

from core.accounts.namesakes import told_apart
from core.db.locks import locked_match
from core.db.prepared import insert
from core.games.protocol import LEAVE, By, IllegalMove
from core.ledger import points
from core.matches import deadlines
from core.matches.changes import publish
from core.matches.finish import finish
from core.models import Match, Move, Player, Seat, Status, Transfer
from core.policies.registry import policy_of
from core.refusals import Refused, Why

# Enough for any dispute, and a bound on what a bored thumb can store.
REFUSED_TAPS_KEPT = 200


class Made(NamedTuple):
    """A person's move, once it is stored."""

    match: Match
    seat: Seat
    # The move itself, and then any that it forced.
    moves: list[Move]
    before: Match


def make_move(
    match: Match | int,
    player: Player | int,
    decision: int | None,
    move: str | int,
    game: str | None = None,
) -> Made:
    """The one call for a person's move, from any transport. Raises `Refused`.

    `match` may be an id, and `player` a Telegram id. `decision` is the one that the player saw,
    or None for the open one. `move` is spelt as in records, or is a place in `legal_moves`.
    Quitting is open to a player off turn too. With `game`, a match of another is refused.
    """
    match_id = match if isinstance(match, int) else match.pk
    telegram_id = player if isinstance(player, int) else player.telegram_id or 0
    with at_seat(match_id, telegram_id) as (match, seat):
        if game not in (None, match.game):
            raise Refused(Why.OLD_BUTTON)
        before = copy(match)
        if move == policy_of(match.game).quit_move:
            return Made(match, seat, quit_match(match, seat, By.PLAYER), before)
        check_turn(match, seat, decision)
        chosen = _among(legal_moves(match, seat), move)
        return Made(match, seat, play(match, seat, chosen, By.PLAYER), before)


def legal_moves(match: Match, seat: Seat) -> list[str]:
    """What this seat may do now, but for quitting."""
    on_turn = match.status == Status.LIVE and seat.number == match.turn_seat
    return match.engine.moves(match.position()) if on_turn and not match.set_aside_at else []


def _among(legal: list[str], move: str | int) -> str:
    if isinstance(move, int):
        if not 0 <= move < len(legal):
            raise Refused(Why.OLD_BUTTON)
        return legal[move]
    if move not in legal:
        raise Refused(Why.ILLEGAL_MOVE)
    return move


def quit_match(match: Match, seat: Seat, by: By, move: str | None = None) -> list[Move]:
    """Takes a player out of a locked match, by the game's usual way or by `move`."""
    if seat.left:
        raise Refused(Why.HAS_LEFT)
    policy = policy_of(match.game)
    if policy.drop_in:
        seat.left = True
        seat.save(update_fields=["left"])
    return play(match, seat, move or policy.quit_move, by)


def play(match: Match, seat: Seat, move: str, by: By) -> list[Move]:
    """Makes a move on a locked match, and any that it forces. Returns them all."""
    game, state = match.engine, match.position()
    moves: list[Move] = []
    transfers: list[Transfer] = []

    pending: tuple[int, str, By] | None = (seat.number, move, by)
    turn = game.turn(state)
    while pending and turn:
        mover, text, made_by = pending
        try:
            played = game.play(state, mover, text, match.chance)
        except IllegalMove:
            raise Refused(Why.ILLEGAL_MOVE) from None
        number = match.move_count + len(moves) + 1
        moves.append(
            Move(
                match=match,
                number=number,
                seat=mover,
                move=text,
                by=made_by,
                throws=list(played.throws),
                events=list(played.events),
                round=game.round(state),
                turn=turn.number,
                deadline=match.deadline if turn.number == match.turn else None,
            )
        )
        transfers += points.transfers_for(match, number, played.payments)
        state = played.state
        turn, forced = game.turn(state), game.forced_move(state)
        # Whoever the clock sends from the table still owes the go on which it ran out.
        forced_by = By.CLOCK if (text, made_by) == (LEAVE, By.CLOCK) else By.AUTO
        pending = (turn.seat, forced, forced_by) if turn and forced else None

    insert(moves)
    insert(transfers)
    match.move_count += len(moves)
    match.state = game.dump(state)
    match.failures = 0
    if outcome := game.outcome(state):
        finish(match, outcome.reason)
    elif turn:
        on_turn = seat.number == match.turn_seat
        if on_turn and by is By.PLAYER and turn.number != match.turn and seat.timeouts:
            seat.timeouts = 0
            seat.save(update_fields=["timeouts"])
        if on_turn:
            deadlines.await_decision(match, turn)
        publish(match)
    return moves


@contextmanager
def at_seat(match_id: int, telegram_id: int) -> Iterator[tuple[Match, Seat]]:
    """Locks a live match for one of its players."""
    with locked_match(match_id) as match:
        seat = match.seat_of(telegram_id)
        if not match.is_open:
            raise Refused(Why.MATCH_OVER)
        if seat is None:
            raise Refused(Why.NOT_SEATED)
        if match.status == Status.LOBBY:
            raise Refused(Why.NOT_STARTED)
        if match.set_aside_at:
            raise Refused(Why.SET_ASIDE)
        yield match, seat


def check_turn(match: Match, seat: Seat, decision: int | None) -> None:
    """`decision` is the one that the player saw; a typed command means the open one."""
    if decision is not None and decision != match.decision:
        raise Refused(Why.OLD_BUTTON)
    if seat.number != match.turn_seat:
        raise Refused(Why.NOT_YOUR_TURN, name=told_apart(match.seated)[match.turn_seat or 0])


def note_refusal(match_id: int, telegram_id: int, why: str) -> None:
    """Keeps a seated player's refused tap for the moderators."""
    seats = Seat.objects.select_related("match").filter(match__started_at__isnull=False)
    seat = seats.filter(match=match_id, player__telegram_id=telegram_id).first()
    if seat and seat.match.refused_taps.filter(seat=seat.number).count() < REFUSED_TAPS_KEPT:
        seat.match.refused_taps.create(seat=seat.number, why=why, after_move=seat.match.move_count)

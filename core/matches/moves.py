"""The one write path for moves, whether from a person, the clock or the computer."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from itertools import takewhile
from typing import Any, NamedTuple

from django.utils import timezone

from core.db.prepared import insert, new
from core.games.protocol import LEAVE, By, IllegalMove
from core.games.registry import (
    chance_of,
    engine_of,
    has_aids,
    moves_of,
    policy_of,
    position_of,
    set_position,
)
from core.ledger import points
from core.matches import deadlines, open_boards, queued
from core.matches.changes import publish
from core.matches.finish import finish
from core.matches.queued import Step
from core.models import Match, Move, Player, Seat, Status, Transfer
from core.models.locks import locked_match
from core.people.namesakes import told_apart
from core.refusals import Refused, Why

# Enough for any dispute, and a bound on what a bored thumb can store.
REFUSED_TAPS_KEPT = 200


class Made(NamedTuple):
    """A person's move, once it is stored."""

    match: Match
    seat: Seat
    # All that it set off, in order. Empty if it waits for its place in the round.
    moves: list[Move]
    before: Match


def make_move(
    match: Match | int,
    player: Player | int,
    decision: int | None,
    move: str | int,
    game: str | None = None,
    *,
    check_key: Callable[[Match], None] | None = None,
) -> Made:
    """The one call for a person's move, from any transport. Raises `Refused`.

    `match` may be an id, and `player` a Telegram id. `decision` is the one that the player saw,
    or None for the open one. `move` is spelt as in records, or is a place in `legal_moves`.
    Quitting is open to a player off turn too. With `game`, a match of another is refused.
    A live board passes `check_key`, and so counts as showing the player their turn.
    """
    match_id = match if isinstance(match, int) else match.pk
    telegram_id = player if isinstance(player, int) else player.telegram_id or 0
    with locked_match(match_id) as locked:
        if check_key:
            check_key(locked)
        return move_in(locked, telegram_id, decision, move, game, on_board=bool(check_key))


def move_in(
    match: Match,
    telegram_id: int,
    decision: int | None,
    move: str | int,
    game: str | None = None,
    *,
    on_board: bool,
) -> Made:
    """`make_move`, for a match that is locked or held."""
    seat, before = live_seat(match, telegram_id), copy(match)
    if game not in (None, match.game):
        raise Refused(Why.OLD_BUTTON)
    moves = _move(match, seat, decision, move)
    if on_board:
        open_boards.note_move(match, seat, before)
    return Made(match, seat, moves, before)


def _move(match: Match, seat: Seat, decision: int | None, move: str | int) -> list[Move]:
    if move == policy_of(match.game).quit_move:
        return quit_match(match, seat, By.PLAYER)
    if not _may_move_ahead(match, seat, decision):
        check_turn(match, seat, decision)
    chosen = _among(legal_moves(match, seat), move)
    if seat.number != match.turn_seat:
        queued.add(match, seat, chosen)
        publish(match)
        return []
    return play(match, seat, chosen, By.PLAYER)


def legal_moves(match: Match, seat: Seat) -> list[str]:
    """What this seat may do now, but for quitting."""
    if match.status != Status.LIVE or match.set_aside_at:
        return []
    if seat.number == match.turn_seat:
        return moves_of(match)
    return [policy_of(match.game).move_ahead] if seat in queued.yet_to_move(match) else []


def _may_move_ahead(match: Match, seat: Seat, decision: int | None) -> bool:
    """Where a game allows that, a button is good for its whole round."""
    if not (move := policy_of(match.game).move_ahead):
        return False
    if decision is not None and not match.round_decision <= decision <= match.decision:
        raise Refused(Why.OLD_BUTTON)
    if move in match.queued_by(seat.number):
        raise Refused(Why.ALREADY_QUEUED)
    return seat in queued.yet_to_move(match)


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
    if policy.move_ahead and by is By.PLAYER:
        queued.add(match, seat, policy.quit_move)
        if seat.number == match.turn_seat:
            return play(match, seat, policy.move_ahead, By.AUTO)
        publish(match)
        return []
    return play(match, seat, move or policy.quit_move, by)


def play(match: Match, seat: Seat, move: str, by: By) -> list[Move]:
    """Makes a move on a locked match, and any that it forces or that waited. Returns them all."""
    game, before = engine_of(match), position_of(match)
    moves, transfers, state = _play_out(match, before, Step(seat.number, move, by))
    match.move_count += len(moves)
    set_position(match, state)
    match.failures = 0
    if outcome := game.outcome(state):
        insert([*moves, *transfers])
        finish(match, outcome.reason)
    elif turn := game.turn(state):
        if seat.number == match.turn_seat:
            if turn.number != match.turn:
                _forgive_time_outs(match, moves)
            same_round = game.round(state) == game.round(before)
            same_clock = same_round and policy_of(match.game).shares_clock(before)
            deadlines.await_decision(match, turn, same_clock)
            if not same_round:
                match.round_decision = match.decision
        publish(match, adding=[*moves, *transfers])
    return moves


def _forgive_time_outs(match: Match, moves: list[Move]) -> None:
    """Only those in a row count."""
    own = {move.seat for move in moves if move.by is By.PLAYER}
    if back := [seat for seat in match.seated if seat.number in own and seat.timeouts]:
        for seat in back:
            seat.timeouts = 0
        Seat.objects.bulk_update(back, ["timeouts"])


@contextmanager
def at_seat(match_id: int, telegram_id: int) -> Iterator[tuple[Match, Seat]]:
    """Locks a live match for one of its players."""
    with locked_match(match_id) as match:
        yield match, live_seat(match, telegram_id)


def live_seat(match: Match, telegram_id: int) -> Seat:
    seat = match.seat_of(telegram_id)
    if not match.is_open:
        raise Refused(Why.MATCH_OVER)
    if seat is None:
        raise Refused(Why.NOT_SEATED)
    if match.status == Status.LOBBY:
        raise Refused(Why.NOT_STARTED)
    if match.set_aside_at:
        raise Refused(Why.SET_ASIDE)
    return seat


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


def _play_out(match: Match, state: Any, first: Step) -> tuple[list[Move], list[Transfer], Any]:
    """Puts a move through its engine, with all that then follows by itself. Stores nothing."""
    game, steps = engine_of(match), [first]
    moves: list[Move] = []
    transfers: list[Transfer] = []
    while steps and (turn := game.turn(state)):
        step = steps.pop()
        try:
            played = game.play(state, step.seat, step.move, chance_of(match))
        except IllegalMove:
            raise Refused(Why.ILLEGAL_MOVE) from None
        if game.round(played.state) != game.round(state) or game.outcome(played.state):
            if leave := queued.take(match, LEAVE):
                # The last moment at which it counts for this round. Leaving draws no chance.
                steps += [step, leave]
                continue
            match.queued = []
        number = match.move_count + len(moves) + 1
        moves.append(
            new(
                Move,
                match_id=match.pk,
                number=number,
                seat=step.seat,
                move=step.move,
                by=step.by,
                throws=list(played.throws),
                events=list(played.events),
                round=game.round(state),
                turn=turn.number,
                made_at=timezone.now(),
                deadline=match.deadline if turn.number == match.turn else None,
                asked_at=step.asked_at,
            )
        )
        transfers += points.transfers_for(match, number, played.payments)
        if has_aids(match):
            match.undoable = _undoable_after(match, moves[-1], state, played.state)
        state = played.state
        if not steps and (following := _following(match, state, step)):
            steps.append(following)
    return moves, transfers, state


def _undoable_after(match: Match, move: Move, before: Any, after: Any) -> list[list[Any]]:
    """A move that is closed closes those before it, and so does a time-out."""
    if move.by is By.CLOCK:
        return []
    policy, person = policy_of(match.game), next(s.number for s in match.seated if s.player)
    chosen = match.undoable + [[move.number, move.move]] * (move.by is By.PLAYER)
    still_open = takewhile(
        lambda each: policy.may_take_back(each[1], person, before, after), reversed(chosen)
    )
    return list(still_open)[::-1]


def _following(match: Match, state: Any, last: Step) -> Step | None:
    if not (turn := engine_of(match).turn(state)):
        return None
    if step := queued.next_step(match, state, turn.seat):
        return step
    forced = engine_of(match).forced_move(state)
    # Whoever the clock sends from the table still owes the go on which it ran out.
    by = By.CLOCK if (last.move, last.by) == (LEAVE, By.CLOCK) else By.AUTO
    return Step(turn.seat, forced, by) if forced else None

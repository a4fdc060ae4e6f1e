"""What a player does from the live board. All but `move_held` run on a database thread."""

from functools import partial

from django.utils import translation
from telegram import User

from bot.games.registry import FRONTENDS
from bot.miniapp import reading
from bot.miniapp.state import State
from bot.routing.interaction import name_of_user
from bot.ui import board_links
from bot.ui.text import language_of
from core.db.retry import DATABASE_ERRORS
from core.games.protocol import Json
from core.matches import aids, failures, moves, open_boards
from core.models import Match, Move, Seat
from core.models.locks import locked_match
from core.people import players
from core.refusals import Refused, Why


def move(key: str, user: User, decision: int, text: str) -> State:
    match_id = board_links.match_id_in(key)
    try:
        match, seat, made, _ = moves.make_move(
            match_id, user.id, decision, text, check_key=partial(board_links.check, key)
        )
    except DATABASE_ERRORS:
        raise
    except Exception as error:
        # A wrong key learns nothing of the match, and leaves no mark on it.
        found = reading.find(key)
        if isinstance(error, Refused):
            moves.note_refusal(match_id, user.id, error.why)
            _say_why_too_late(error, found, user, decision)
        else:
            failures.note_failure(match_id)
        raise
    _keep_current(seat, user)
    return State(match, made)


def _say_why_too_late(refusal: Refused, match: Match, user: User, decision: int) -> None:
    board = FRONTENDS[match.game].live_board
    if board and refusal.why in (Why.OLD_BUTTON, Why.MATCH_OVER):
        with translation.override(language_of(user.language_code)):
            if reason := board.why_too_late(match, user.id, decision):
                raise Refused(refusal.why, reason=reason)


def move_held(user: User, decision: int, text: str, match: Match) -> list[Move]:
    """The match was found by its key."""
    _, seat, made, _ = moves.move_in(match, user.id, decision, text, on_board=True)
    _keep_current(seat, user)
    return made


def _keep_current(seat: Seat, user: User) -> None:
    if seat.player:
        players.keep_current(seat.player, name_of_user(user), language_of(user.language_code))


def start_clock(key: str, decision: int) -> State:
    with locked_match(board_links.match_id_in(key)) as match:
        open_boards.show(match, decision)
    return State(match)


def hint(key: str, user: User) -> Json:
    with moves.at_seat(reading.find(key).pk, user.id) as (match, seat):
        think = aids.ask_hint(match, seat)
    return think()._asdict()


def take_back(key: str, user: User, decision: int) -> None:
    with moves.at_seat(reading.find(key).pk, user.id) as (match, seat):
        aids.take_back(match, seat, decision)

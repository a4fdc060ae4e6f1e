"""What the API reads of a match. These run on a database thread."""

from collections.abc import Collection
from datetime import datetime

from django.db.models import QuerySet

from bot.games.registry import FRONTENDS
from bot.miniapp.page_json import history_json, log_json
from bot.miniapp.refusals import ApiWhy
from bot.miniapp.state import State, Viewer
from bot.ui import board_links
from bot.ui.text import names_of
from core.db.prepared import prepared
from core.games.protocol import JOIN, Json
from core.games.registry import chance_of, engine_of, presentation_of
from core.matches import open_boards
from core.matches.moves import live_seat
from core.models import Match, Move, Status
from core.models.locks import unlocked_match
from core.refusals import Refused, Why

RECENT_MOVES = 8


def find(key: str) -> Match:
    if match := unlocked_match(board_links.match_id_in(key)):
        board_links.check(key, match)
        return match
    raise Refused(Why.NO_MATCH)


def look(key: str, viewers: Collection[Viewer]) -> State:
    """The match as it is about to be shown to these."""
    match = find(key)
    seats = [seat for viewer in viewers if (seat := viewer.seat_in(match))]
    for seat in seats if match.is_open else ():
        open_boards.note_use(seat)
    return State(match, _moves(match.pk, match.move_count - RECENT_MOVES, match.move_count))


def log(key: str, after: int) -> Json:
    match = find(key)
    board = FRONTENDS[match.game].live_board
    moves = _moves(match.pk, min(after, match.move_count), match.move_count)
    wording = presentation_of(match.game).wording
    names = names_of(match.seated)
    return {"moves": log_json(board, wording, moves, match.seated, names) if board else []}


def history(key: str, viewer: Viewer) -> Json:
    match = find(key)
    board, game, seat = FRONTENDS[match.game].live_board, engine_of(match), viewer.seat_in(match)
    if match.status != Status.FINISHED:
        raise Refused(ApiWhy.NOT_FINISHED)
    if board is None:
        return {"steps": []}
    moves = _moves(match.pk, 0, match.move_count)
    joined = sum(move.move == JOIN for move in moves)
    start = game.start(match.rules, len(match.seated) - joined, chance_of(match))
    return history_json(board, game, start, chance_of(match), moves, seat.number if seat else None)


def cost_of_quitting(key: str, telegram_id: int) -> Json:
    match = find(key)
    board, seat = FRONTENDS[match.game].live_board, live_seat(match, telegram_id)
    return {"cost": board.cost_of_quitting(match, seat.number) if board else ""}


@prepared
def versions_changed(since: datetime) -> QuerySet[Match, tuple[int, int]]:
    return Match.objects.filter(changed_at__gte=since).values_list("pk", "version")


@prepared
def _moves(match_id: int, after: int, last: int) -> QuerySet[Move]:
    moves = Move.objects.filter(match=match_id, number__gt=after, number__lte=last)
    return moves.order_by("number")

"""A player's matches, for the home screen."""

from bot.miniapp.state import State
from bot.ui.board_links import key_of
from bot.ui.text import names_of
from core.games.protocol import ABORTED, CANCELLED, Json
from core.games.registry import presentation_of
from core.matches import queued
from core.models import Match, Seat, Status
from core.models.matches import OPEN

OPEN_LISTED = 50
FINISHED_LISTED = 10


def home(telegram_id: int) -> Json:
    seats = Seat.objects.filter(player__telegram_id=telegram_id).select_related("match")
    playing = seats.filter(match__status__in=OPEN, left=False).order_by("-match__changed_at")
    finished = seats.filter(match__status=Status.FINISHED).order_by("-match__ended_at")
    rows = [
        _row(seat.match, seat) for seat in (*playing[:OPEN_LISTED], *finished[:FINISHED_LISTED])
    ]
    return {"matches": sorted(rows, key=lambda row: not row["your_turn"])}


def _row(match: Match, seat: Seat) -> Json:
    state = State(match)
    return {
        "key": key_of(match),
        "game": match.game,
        "title": str(presentation_of(match.game).title),
        "status": match.status,
        "your_turn": match.status == Status.LIVE and seat in queued.awaited(match),
        "others": [name for at, name in enumerate(names_of(match.seated)) if at != seat.number],
        "points": state.points(seat),
        "result": _result(state, seat),
    }


def _result(state: State, seat: Seat) -> str | None:
    if state.outcome is None or state.match.reason in (CANCELLED, ABORTED) or state.match.voided_at:
        return None
    if (winner := state.outcome["winner"]) is not None:
        return "won" if winner == seat.number else "lost"
    points = state.points(seat) or 0
    return "won" if points > 0 else "lost" if points < 0 else "drawn"

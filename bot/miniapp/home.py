"""What the home screen shows of a player."""

from bot.miniapp import duel_terms, levels, lobbies, puzzles
from bot.miniapp.state import State
from bot.ui.board_links import key_of
from bot.ui.text import names_of
from core.games.protocol import ABORTED, CANCELLED, Json
from core.games.registry import presentation_of
from core.matches import direct_duels, queued
from core.models import Match, Player, Seat, Status
from core.models.matches import OPEN

OPEN_LISTED = 50
FINISHED_LISTED = 10


def home(telegram_id: int) -> Json:
    """Looking stores nothing, so a newcomer is no player yet."""
    player = Player.objects.filter(telegram_id=telegram_id).first()
    return {
        "matches": _matches(player) if player else [],
        "rating": (player or Player()).rating,
        "duels": {game: duel_terms.options(game) for game in direct_duels.games()},
        "levels": levels.on_home(player or Player()),
        "searches": duel_terms.searches(player),
        "puzzle": puzzles.on_home(player),
    }


def _matches(player: Player) -> list[Json]:
    seats = player.seats.select_related("match")
    playing = seats.filter(match__status__in=OPEN, left=False).order_by("-match__changed_at")
    finished = seats.filter(match__status=Status.FINISHED).order_by("-match__ended_at")
    challenges = Match.objects.filter(status=Status.LOBBY, challenged=player).order_by("-pk")
    own = (*playing[:OPEN_LISTED], *finished[:FINISHED_LISTED])
    rows = [
        *(_row(match, player, None) for match in challenges[:OPEN_LISTED]),
        *(_row(seat.match, player, seat) for seat in own),
    ]
    return sorted(rows, key=lambda row: not (row["your_turn"] or row["awaits_you"]))


def _row(match: Match, player: Player, seat: Seat | None) -> Json:
    state, waiting = State(match), match.status == Status.LOBBY
    names = zip(match.seated, names_of(match.seated), strict=True)
    return {
        "key": key_of(match),
        "game": match.game,
        "title": str(presentation_of(match.game).title),
        "status": match.status,
        "your_turn": match.status == Status.LIVE and seat in queued.awaited(match),
        "awaits_you": waiting and lobbies.awaits(match) == player,
        "lobby": lobbies.title(match, player) if waiting else "",
        "others": [name for other, name in names if other != seat],
        "points": state.points(seat) if seat else None,
        "result": _result(state, seat) if seat else None,
    }


def _result(state: State, seat: Seat) -> str | None:
    if state.outcome is None or state.match.reason in (CANCELLED, ABORTED) or state.match.voided_at:
        return None
    if (winner := state.outcome["winner"]) is not None:
        return "won" if winner == seat.number else "lost"
    points = state.points(seat) or 0
    return "won" if points > 0 else "lost" if points < 0 else "drawn"

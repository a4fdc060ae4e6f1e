"""A player's own rating and results, by the same counts as in the chat."""

from django.utils.translation import gettext

from bot.features.standings.screens import moderation_notes, progress_lines
from bot.ui.text import plain
from core.games.protocol import Json
from core.games.registry import POLICIES
from core.ledger import stats
from core.ledger.corrections import corrections_of
from core.models import Player, Seat

DUELS_CHARTED = 30


def own_stats(telegram_id: int) -> Json:
    player = Player.objects.filter(telegram_id=telegram_id).first() or Player()
    tallies = stats.record_of(player, None)
    rated_first = sorted(tallies, key=lambda game: not POLICIES[game].rated)
    corrected = plain(moderation_notes(player, corrections_of(player, None))).splitlines()
    uncounted = gettext("Matches for fun, such as those with a computer, are not in the totals.")
    return {
        "rating": player.rating,
        "ratings": _ratings(telegram_id),
        "games": [_game(player, game, tallies[game]) for game in rated_first],
        "notes": [*corrected, uncounted],
    }


def _game(player: Player, game: str, tally: stats.Tally) -> Json:
    policy = POLICIES[game]
    return {
        "title": str(policy.presentation.title),
        "matches": tally.matches,
        "wins": tally.wins,
        "points": tally.points,
        "computers": [
            {"name": str(Seat(computer=level)), **score._asdict()}
            for level, score in stats.against_computers(player, None, policy).items()
        ],
        "progress": progress_lines(stats.progress(player, policy)),
    }


def _ratings(telegram_id: int) -> list[int]:
    """Before the oldest duel charted, and after each."""
    seats = Seat.objects.filter(player__telegram_id=telegram_id, match__voided_at=None)
    newest = seats.exclude(rating=None).order_by("-match__rated_number")[:DUELS_CHARTED]
    duels = [(seat.rating or 0, seat.rating_change or 0) for seat in newest][::-1]
    return [after - change for after, change in duels[:1]] + [after for after, _ in duels]

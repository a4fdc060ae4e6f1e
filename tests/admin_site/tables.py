"""Matches for the staff site to show, played through the services."""

from core.games import policy
from core.games.protocol import By
from core.games.registry import engine_of, position_of
from core.matches import lobby, opening
from core.matches import moves as matches_moves
from core.models import GameName, Match
from core.models.locks import locked_match
from core.people import players


def start_match(group, game=GameName.CHINCHIRORIN):
    fox = players.meet_player(7_000_000_001, "Fox", "en")
    crane = players.meet_player(7_000_000_002, "Crane", "en")
    match = opening.open_table(group, fox, "fox", policy.Terms(game))
    Match.objects.filter(pk=match.pk).update(unshown_since=None)
    match = lobby.join(match.pk, crane, "crane")
    return lobby.go(match.pk, fox.telegram_id) if game == GameName.CHINCHIRORIN else match


def play_on(match, moves=10_000):
    """Makes so many moves, or plays to the end."""
    for _ in range(moves):
        with locked_match(match.pk) as match:
            if not match.is_open:
                break
            move = engine_of(match).clock_move(position_of(match))
            matches_moves.play(match, match.seated[match.turn_seat], move, By.PLAYER)
    return Match.objects.get(pk=match.pk)

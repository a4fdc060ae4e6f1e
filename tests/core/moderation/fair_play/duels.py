"""Duels that are really played, and then given up."""

from core.matches.moves import make_move
from core.models import GameName, Match
from tests.admin_site.tables import play_on, start_match


def resigned(group, turn=3):
    """Crane resigns to Fox."""
    match = start_match(group, GameName.DRAGON)
    while match.turn < turn:
        match = play_on(match, moves=1)
    make_move(match, match.seated[1].player, None, "resign")
    return Match.objects.get(pk=match.pk)

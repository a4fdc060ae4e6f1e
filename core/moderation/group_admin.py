"""Cancelling a match and removing a player, from within the group."""

from core.db.locks import locked_match
from core.games.protocol import CANCELLED
from core.matches import lobby, permissions
from core.matches.finish import finish
from core.matches.permissions import Asker
from core.models import Match, Player
from core.refusals import Refused, Why


def cancel(match_id: int, asker: Asker) -> Match:
    # Under the lock, so that a lobby cannot become a match between the check and the deed.
    with locked_match(match_id) as match:
        if not match.is_open:
            raise Refused(Why.MATCH_OVER)
        if not permissions.is_theirs_to_cancel(match, asker.telegram_id):
            permissions.require_impartial_admin(match, asker)
        finish(match, CANCELLED)
        return match


def remove(match_id: int, telegram_id: int, by: Player | None, admin: bool | None) -> Match:
    """`by` is None for someone who writes anonymously."""
    with locked_match(match_id) as match:
        permissions.require_impartial_admin(match, Asker(by.telegram_id if by else None, admin))
        return lobby.leave(match_id, telegram_id, removed_by=by)

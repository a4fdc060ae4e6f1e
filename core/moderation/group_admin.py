"""What a group's admins may do: cancel a match, remove a player, and bar a member."""

from django.db import transaction
from django.db.models import QuerySet

from core.games.protocol import CANCELLED
from core.matches import lobby, permissions
from core.matches.finish import finish
from core.matches.permissions import Asker
from core.models import Group, Match, Player
from core.models.locks import lock_group, locked_match
from core.people.bans import bars_of, fingerprint, is_barred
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


@transaction.atomic
def bar(group: Group, player: Player, asker: Asker) -> None:
    """Matches under way go on, so that no admin can win one by it."""
    permissions.require_admin(asker.admin)
    if player.telegram_id is None:
        raise Refused(Why.OLD_BUTTON)
    if player.telegram_id == asker.telegram_id:
        raise Refused(Why.BAR_ON_SELF)
    # Sitting down takes the same lock, so a seat is either seen here or refused.
    lock_group(group.pk)
    if not is_barred(player.telegram_id, group):
        group.bars.create(player=player, fingerprint=fingerprint(player.telegram_id))
    lobby.unseat(player, group)


def unbar(group: Group, player: Player, asker: Asker) -> bool:
    """False if they were not barred. A moderator's ban stays."""
    permissions.require_admin(asker.admin)
    lifted, _ = (bars_of(player.telegram_id, group) | group.bars.filter(player=player)).delete()
    return bool(lifted)


def barred(group: Group) -> QuerySet[Player]:
    """The latest first."""
    return Player.objects.filter(bars__group=group).order_by("-bars__created_at")

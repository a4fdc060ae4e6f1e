"""A group's admins keep a member out of its games. `core.moderation.bans` enforces it."""

from django.db import transaction
from django.db.models import QuerySet

from core.db.locks import lock_group
from core.matches import lobby, permissions
from core.matches.permissions import Asker
from core.models import Group, Player
from core.moderation.bans import bars_of, fingerprint
from core.refusals import Refused, Why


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
    if not bars_of(player.telegram_id, group).exists():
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

"""Warning and banning players. `core.people.bans` keeps the banned from playing."""

from dataclasses import dataclass
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from core.matches import lobby
from core.models import Case, Group, Player, Sanction
from core.moderation.denials import Denial, required
from core.people import staff
from core.people.bans import fingerprint
from core.refusals import Refused


@dataclass(frozen=True)
class Penalty:
    kind: Sanction.Kind
    player: Player
    # None for all groups.
    group: Group | None
    # None for good.
    length: timedelta | None = None


def may_sanction(moderator: User, group: Group | None) -> bool:
    """Only those who moderate every group may sanction in all."""
    if group is None:
        return staff.moderated_groups(moderator) is None
    return staff.may_moderate(moderator, group)


@transaction.atomic
def impose(moderator: User, penalty: Penalty, reason: str, case: Case | None = None) -> Sanction:
    if not may_sanction(moderator, penalty.group):
        raise Refused(Denial.NOT_YOUR_GROUP)
    if penalty.kind == Sanction.Kind.BAN:
        # Now, since a match's lock comes before a player's.
        lobby.unseat(penalty.player.successor or penalty.player, penalty.group)
    # Locked, so that a form sent twice finds its own ban.
    player = Player.objects.select_for_update(no_key=True).get(pk=penalty.player.pk)
    if not player.is_recognised:
        raise Refused(Denial.PLAYER_FORGOTTEN)
    now = timezone.now()
    terms = {
        "kind": penalty.kind,
        "group": penalty.group,
        "reason": required(reason),
        "author": moderator,
        "case": case,
    }
    just_made = player.sanctions.filter(
        created_at__gt=now - timedelta(minutes=1), lifted_at=None, **terms
    )
    for twin in just_made:
        if (twin.until and twin.until - twin.created_at) == penalty.length:
            return twin
    sanction = player.sanctions.create(
        fingerprint=player.fingerprint or fingerprint(player.telegram_id or 0),
        until=now + penalty.length if penalty.length else None,
        created_at=now,
        **terms,
    )
    staff.audit(
        moderator,
        "player_banned" if penalty.kind == Sanction.Kind.BAN else "player_warned",
        sanction,
        sanction.reason,
        player=player.pk,
        group=sanction.group_id,
        until=sanction.until and sanction.until.isoformat(timespec="minutes"),
    )
    return sanction


@transaction.atomic
def lift(moderator: User, sanction_id: int, reason: str) -> Sanction:
    sanction = Sanction.objects.select_for_update().get(pk=sanction_id)
    if not may_sanction(moderator, sanction.group):
        raise Refused(Denial.NOT_YOUR_GROUP)
    if not sanction.in_force:
        raise Refused(Denial.ALREADY_LIFTED)
    sanction.lifted_at, sanction.lifted_by = timezone.now(), moderator
    sanction.lift_reason = required(reason)
    sanction.save()
    staff.audit(moderator, f"{sanction.kind}_lifted", sanction, sanction.lift_reason)
    return sanction

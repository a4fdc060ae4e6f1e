"""What staff have changed in a player's record."""

from typing import NamedTuple

from django.db.models import Q, Sum

from core.models import Group, Player, Transfer

# The action in the audit log that holds the reason for a transfer without a match.
CORRECTED = "balance_corrected"


class Corrections(NamedTuple):
    voided_matches: int = 0
    reversed_rounds: int = 0
    # What admins' transfers come to.
    points: int = 0


def corrections_of(player: Player, group: Group | None) -> Corrections:
    """In one group or in all."""
    if player.pk is None:
        return Corrections()
    within = Q(match__group=group) if group else Q()
    had_stakes = Q(match__friendly=False) | Q(match__restored_after__gt=0)
    voided = player.seats.filter(within, had_stakes).exclude(match__voided_at=None)
    own = Transfer.objects.filter(within, Q(payer=player) | Q(payee=player))
    refunds = own.filter(match__voided_at=None).exclude(reverses=None)
    rounds = refunds.values("match", "round").distinct().count()
    by_admins = (group.transfers if group else Transfer.objects).filter(match=None)
    got = by_admins.filter(payee=player).aggregate(sum=Sum("amount", default=0))["sum"]
    gave = by_admins.filter(payer=player).aggregate(sum=Sum("amount", default=0))["sum"]
    return Corrections(voided.count(), rounds, got - gave)


def details_of(transfer: Transfer) -> dict[str, int]:
    """As the audit log keeps a correction."""
    return {
        "group": transfer.group_id,
        "payer": transfer.payer_id,
        "payee": transfer.payee_id,
        "points": transfer.amount,
    }

"""What moderators have taken out of a player's record."""

from typing import NamedTuple

from django.db.models import Q

from core.models import Group, Player, Transfer


class Corrections(NamedTuple):
    voided_matches: int = 0
    reversed_rounds: int = 0


def corrections_of(player: Player, group: Group | None) -> Corrections:
    """In one group or in all."""
    if player.pk is None:
        return Corrections()
    within = Q(match__group=group) if group else Q()
    voided = player.seats.filter(within, match__friendly=False).exclude(match__voided_at=None)
    own = Transfer.objects.filter(within, Q(payer=player) | Q(payee=player))
    refunds = own.filter(match__voided_at=None).exclude(reverses=None)
    return Corrections(voided.count(), refunds.values("match", "round").distinct().count())

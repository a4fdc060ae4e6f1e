"""Players' records. Friendly, cancelled and voided matches do not count."""

from typing import NamedTuple

from django.db.models import Count, Q, QuerySet, Sum

from core.games.chinchirorin.hands import HANDS, hand_of_go
from core.games.protocol import CANCELLED
from core.models import GameName, Group, Player, Seat, Status, Transfer


class Tally(NamedTuple):
    matches: int = 0
    # At dice, a win is a match that ended in profit.
    wins: int = 0
    points: int = 0
    # As a throw.
    best_hand: str = ""


def _counted() -> QuerySet[Seat]:
    return Seat.objects.filter(
        match__status=Status.FINISHED, match__friendly=False, match__voided_at=None
    ).exclude(match__reason=CANCELLED)


def record_of(player: Player, group: Group | None) -> dict[str, Tally]:
    """By game, in one group or in all. Points are the ledger's, so reversals show."""
    if player.pk is None:
        return dict.fromkeys(GameName.values, Tally())
    tallies = {}
    for game in GameName.values:
        where = Q(match__game=game) & (Q(match__group=group) if group else Q())
        seats = _counted().filter(where, player=player)
        counts = seats.aggregate(matches=Count("pk"), wins=Count("pk", filter=Q(points__gt=0)))
        flows = Transfer.objects.filter(where, Q(payee=player) | Q(payer=player)).aggregate(
            won=Sum("amount", filter=Q(payee=player), default=0),
            lost=Sum("amount", filter=Q(payer=player), default=0),
        )
        throws = seats.exclude(best_hand="").values_list("best_hand", flat=True).distinct()
        best = min(throws, key=lambda throw: HANDS.index(hand_of_go([throw])), default="")
        tallies[game] = Tally(**counts, points=flows["won"] - flows["lost"], best_hand=best)
    return tallies


def best_rated(group: Group, count: int = 10) -> list[Player]:
    duellists = _counted().filter(match__group=group).exclude(rating_change=None).values("player")
    known = Player.objects.filter(pk__in=duellists).exclude(telegram_id=None)
    return list(known.order_by("-skill", "pk")[:count])

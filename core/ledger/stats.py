"""Players' records, as the ledger has them. Aborted, voided and for-fun matches do not count."""

from collections import Counter
from typing import NamedTuple

from django.db.models import Q, QuerySet, Sum

from core.games.protocol import ABORTED, CANCELLED
from core.models import Group, Player, Seat, Status, Transfer
from core.policies.base import Policy
from core.policies.registry import POLICIES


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
    ).exclude(match__reason__in=(CANCELLED, ABORTED))


def record_of(player: Player, group: Group | None) -> dict[str, Tally]:
    """By game, in one group or in all."""
    if player.pk is None:
        return dict.fromkeys(POLICIES, Tally())
    within = Q(match__group=group) if group else Q()
    return {game: _tally(player, policy, within) for game, policy in POLICIES.items()}


def _tally(player: Player, policy: Policy, within: Q) -> Tally:
    """A match that is cancelled or under way counts too, if it has moved the player's points."""
    where = Q(match__game=policy.name) & within
    standing = Transfer.objects.filter(where, reverses=None, reversal=None)
    net: Counter[int] = Counter()
    net.update(dict(standing.filter(payee=player).values_list("match").annotate(Sum("amount"))))
    net.subtract(dict(standing.filter(payer=player).values_list("match").annotate(Sum("amount"))))
    played_out = set(_counted().filter(where, player=player).values_list("match", flat=True))
    seats = Seat.objects.filter(where, player=player, match__status=Status.FINISHED)
    ended = dict(seats.values_list("match", "best_hand"))
    matches = played_out | set(net)
    hands = {ended[match] for match in matches if ended.get(match)}
    return Tally(
        matches=len(matches),
        wins=sum(net[match] > 0 for match in ended),
        points=net.total(),
        best_hand=policy.best_hand(hands),
    )


def best_rated(group: Group, count: int = 10) -> list[Player]:
    duellists = _counted().filter(match__group=group).exclude(rating=None).values("player")
    known = Player.objects.filter(pk__in=duellists).exclude(telegram_id=None)
    return list(known.order_by("-skill", "pk")[:count])

"""The ledger. Each group's balances sum to zero."""

from collections import Counter
from collections.abc import Iterable, Sequence

from django.db.models import QuerySet, Sum

from core.db.prepared import prepared
from core.games.protocol import Payment
from core.ledger import periods, tables
from core.models import Group, Match, Player, Transfer


def transfers_for(match: Match, move_number: int, payments: Iterable[Payment]) -> list[Transfer]:
    if not match.venue.pays_on(move_number):
        return []
    return [
        Transfer(
            group_id=match.group_id,
            payer=_player(match, payment.payer),
            payee=_player(match, payment.payee),
            amount=payment.amount,
            key=f"{match.pk}:{move_number}:{payment.payer}:{payment.payee}",
            match=match,
            round=payment.round,
        )
        for payment in payments
    ]


def _player(match: Match, seat: int) -> Player:
    player = match.seated[seat].player
    assert player, "only a friendly match has seats without a player"
    return player


def gains(transfers: Iterable[Transfer]) -> Counter[int | None]:
    """What they come to, by player id. A computer, whose id is None, gains nothing."""
    net: Counter[int | None] = Counter()
    for transfer in transfers:
        net[transfer.payee_id] += transfer.amount
        net[transfer.payer_id] -= transfer.amount
    return net


def net_points(transfers: Iterable[Transfer]) -> list[tuple[int, int]]:
    """As `gains`, the greatest first, for those whose points moved."""
    return [(pk, points) for pk, points in gains(transfers).most_common() if pk and points]


def reversed_rounds(match: Match) -> list[int]:
    return _rounds(_refunds(match.pk))


@prepared
def _refunds(match_id: int) -> QuerySet[Transfer]:
    return Transfer.objects.filter(match=match_id, reverses__isnull=False)


def _rounds(refunds: Iterable[Transfer]) -> list[int]:
    return sorted({refund.round or 0 for refund in refunds})


def as_booked(match: Match, scores: Sequence[int]) -> tuple[list[int], list[int]]:
    """Each seat's score as the ledger has it, and the rounds that moderators have reversed."""
    refunds = _refunds(match.pk)
    rounds = _rounds(refunds)
    if match.voided_at:
        return [0] * len(scores), rounds
    if match.venue.paid_until_restored:
        scores, net = [0] * len(scores), gains(match.transfers.all())
    else:
        net = gains(refunds)
    return [won + net[match.seated[seat].player_id] for seat, won in enumerate(scores)], rounds


def balances(group: Group) -> dict[int, int]:
    """Points by player id."""
    totals: Counter[int] = Counter()
    totals.update(dict(group.transfers.values_list("payee").annotate(Sum("amount"))))
    totals.subtract(dict(group.transfers.values_list("payer").annotate(Sum("amount"))))
    return dict(totals)


def standings(group: Group) -> list[tuple[Player, int]]:
    """Richest first."""
    return tables.ranked(periods.totals(group, periods.Period.ALL))

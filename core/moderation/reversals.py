"""Taking back what a locked match moved. Each transfer is reversed at most once."""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.utils import timezone

from core.competitions import season_scores
from core.games.protocol import CANCELLED
from core.games.registry import engine_of, policy_of, position_of
from core.ledger import ratings
from core.matches.changes import publish
from core.matches.finish import finish
from core.models import Match, Status, Transfer
from core.moderation.denials import Denial
from core.refusals import Refused


def round_in_play(match: Match) -> int | None:
    return engine_of(match).round(position_of(match)) if match.status == Status.LIVE else None


def reverse_round(match: Match, number: int) -> list[Transfer]:
    if not policy_of(match.game).pays_by_round:
        raise Refused(Denial.NOT_DICE)
    if number == round_in_play(match):
        raise Refused(Denial.ROUND_UNFINISHED)
    paid = match.transfers.filter(round=number)
    if not paid.exists():
        raise Refused(Denial.NO_SUCH_ROUND)
    publish(match)
    return _reverse(match, paid)


def void(match: Match) -> list[Transfer]:
    return void_all([match])


def void_all(matches: Iterable[Match]) -> list[Transfer]:
    """The ratings are worked out again once, for all of them."""
    standing = [match for match in matches if not match.voided_at]
    if not standing:
        return []
    # First, since its lock comes before a season's. A cancelled match is never rated.
    ratings.take_back(standing)
    refunds: list[Transfer] = []
    for match in standing:
        if match.is_open:
            finish(match, CANCELLED)
        match.voided_at = timezone.now()
        publish(match)
        refunds += _reverse(match, match.transfers.all())
    return refunds


def _reverse(match: Match, transfers: QuerySet[Transfer]) -> list[Transfer]:
    refunds = Transfer.objects.bulk_create(
        Transfer(
            group_id=paid.group_id,
            payer_id=paid.payee_id,
            payee_id=paid.payer_id,
            amount=paid.amount,
            key=f"reverses:{paid.pk}",
            match_id=paid.match_id,
            round=paid.round,
            reverses=paid,
        )
        for paid in transfers.filter(reverses=None, reversal=None).order_by("pk")
    )
    season_scores.recount(match)
    return refunds

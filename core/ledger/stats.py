"""Players' records, as the ledger has them. Aborted, voided and for-fun matches do not count."""

from collections import Counter
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet, Sum

from core.games.policy import Policy
from core.games.protocol import ABORTED, CANCELLED
from core.games.registry import POLICIES
from core.models import Group, Player, Seat, Transfer
from core.models.matches import finished
from core.models.venue import without_board


class Tally(NamedTuple):
    matches: int = 0
    # At dice, a win is a match that ended in profit.
    wins: int = 0
    points: int = 0
    # As a throw.
    best_hand: str = ""


class Score(NamedTuple):
    wins: int
    draws: int
    losses: int


class Progress(NamedTuple):
    """Through the computer's levels. A win with a hint or a take-back beats none."""

    beaten: list[str]
    # The one above the highest beaten, if there is one.
    next: str | None


def _played_out() -> QuerySet[Seat]:
    standing = Seat.objects.filter(finished("match__status"), match__voided_at=None)
    return standing.exclude(match__reason__in=(CANCELLED, ABORTED))


def _counted() -> QuerySet[Seat]:
    return _played_out().filter(match__friendly=False)


def record_of(player: Player, group: Group | None) -> dict[str, Tally]:
    """By game, in one group or in all."""
    if player.pk is None:
        return dict.fromkeys(POLICIES, Tally())
    within = Q(match__group=group) if group else Q()
    return {game: _tally(player, policy, within) for game, policy in POLICIES.items()}


def _tally(player: Player, policy: Policy, within: Q) -> Tally:
    """A match that is cancelled or under way counts too, if it has moved the player's points."""
    where = Q(match__game=policy.name) & within
    # Not `reverses=None`, for which SQLite would read every group's ledger by that index.
    standing = Transfer.objects.filter(where, ~Q(reverses__isnull=False), reversal=None)
    net: Counter[int] = Counter()
    net.update(dict(standing.filter(payee=player).values_list("match").annotate(Sum("amount"))))
    net.subtract(dict(standing.filter(payer=player).values_list("match").annotate(Sum("amount"))))
    played_out = set(_counted().filter(where, player=player).values_list("match", flat=True))
    seats = Seat.objects.filter(where, finished("match__status"), player=player)
    ended = dict(seats.values_list("match", "best_hand"))
    matches = played_out | set(net)
    # These leave no trace in the ledger. Their seats hold what the rules alone would pay.
    unpaid_wins = _counted().filter(where, without_board("match__"), player=player, points__gt=0)
    hands = {ended[match] for match in matches if ended.get(match)}
    return Tally(
        matches=len(matches),
        wins=sum(net[match] > 0 for match in ended) + unpaid_wins.count(),
        points=net.total(),
        best_hand=policy.best_hand(hands),
    )


def against_computers(player: Player, group: Group | None, policy: Policy) -> dict[str, Score]:
    """By level, for the levels that they have met in a duel."""
    if player.pk is None or policy.engine.max_seats != 2:
        return {}
    within = Q(match__group=group) if group else Q()
    duels = _played_out().filter(within, match__game=policy.name, match__seats__player=player)
    # The computer's seat, so its loss is their win.
    rows = (
        duels.exclude(computer="")
        .values_list("computer")
        .annotate(
            wins=Count("pk", filter=Q(points__lt=0)),
            draws=Count("pk", filter=Q(points=0)),
            losses=Count("pk", filter=Q(points__gt=0)),
        )
    )
    scores = {level: Score(*counts) for level, *counts in rows}
    return {level: scores[level] for level in policy.levels if level in scores}


def progress(player: Player, policy: Policy) -> Progress:
    """In all chats."""
    won: set[str] = set()
    if player.pk is not None and policy.levels:
        unaided = _played_out().filter(match__hinted=False, match__take_backs=0)
        duels = unaided.filter(match__game=policy.name, match__seats__player=player)
        won.update(
            duels.filter(points__lt=0).exclude(computer="").values_list("computer", flat=True)
        )
    beaten = [level for level in policy.levels if level in won]
    above = policy.levels[policy.levels.index(beaten[-1]) + 1 :] if beaten else policy.levels
    return Progress(beaten, next(iter(above), None))


def best_rated(group: Group, count: int = 10) -> list[Player]:
    duellists = _counted().filter(match__group=group).exclude(rating=None).values("player")
    known = Player.objects.filter(pk__in=duellists).exclude(telegram_id=None)
    return list(known.order_by("-skill", "pk")[:count])

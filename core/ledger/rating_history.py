"""Ratings as the rated duels that stand, taken in order, make them."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from math import isclose
from typing import NamedTuple

from django.db.models import Exists, Min, OuterRef, QuerySet, Sum
from openskill.models import PlackettLuce

from core.models import Match, Player, Seat
from core.models.players import RATING_SCALE

_MODEL = PlackettLuce()
# What rating a duel writes on its seats.
NOTED = ["rating", "rating_change", "skill_change", "uncertainty_change"]


class Skill(NamedTuple):
    mean: float = 25.0
    uncertainty: float = 25 / 3

    @property
    def rating(self) -> int:
        return round(self.mean * RATING_SCALE)

    def plus(self, mean: float, uncertainty: float) -> "Skill":
        return Skill(self.mean + mean, self.uncertainty + uncertainty)


# By player id.
Skills = dict[int, Skill]


def rate_seats(seats: Sequence[Seat], skills: Skills) -> None:
    """Moves the players' skills by one duel, and notes the change on its seats. Saves nothing."""
    before = [skills[seat.player_id or 0] for seat in seats]
    rated = _MODEL.rate(
        [[_MODEL.rating(*skill)] for skill in before], ranks=[float(seat.lost) for seat in seats]
    )
    for seat, old, (after,) in zip(seats, before, rated, strict=True):
        new = skills[seat.player_id or 0] = Skill(after.mu, after.sigma)
        seat.skill_change = new.mean - old.mean
        seat.uncertainty_change = new.uncertainty - old.uncertainty
        seat.rating, seat.rating_change = new.rating, new.rating - old.rating


def without(match_ids: Collection[int]) -> tuple[Skills, list[Seat]]:
    """The skills and later seats that differ if these duels were never played. Saves nothing."""
    gone = Match.objects.filter(pk__in=match_ids).exclude(rated_number=None)
    first = gone.aggregate(first=Min("rated_number"))["first"]
    if first is None:
        return {}, []
    skills = _skills_before(first)
    touched = set(Seat.objects.filter(match__in=gone).values_list("player", flat=True))
    changed: list[Seat] = []
    for seats in _duels(_standing().filter(match__rated_number__gt=first).exclude(match__in=gone)):
        players = [seat.player_id or 0 for seat in seats]
        if touched.isdisjoint(players):
            for player, seat in zip(players, seats, strict=True):
                skills[player] = skills[player].plus(seat.skill_change, seat.uncertainty_change)
        else:
            rate_seats(seats, skills)
            touched.update(players)
            changed += seats
    return {player: skills[player] for player in touched}, changed


def led_to_others(match_ids: Collection[int]) -> bool:
    """Whether a player of these duels has had a rated one since, which a void rates again."""
    seats = Seat.objects.filter(match__in=match_ids, match__rated_number__isnull=False)
    later = _standing().filter(
        player=OuterRef("player"), match__rated_number__gt=OuterRef("match__rated_number")
    )
    return seats.filter(Exists(later)).exists()


def faults() -> Iterator[str]:
    """Rates every standing duel afresh, and compares what is saved."""
    skills: Skills = defaultdict(Skill)
    for seats in _duels(_standing()):
        saved = _noted(seats)
        rate_seats(seats, skills)
        if not _agree(saved, _noted(seats)):
            yield f"match {seats[0].match_id}: its rating change is not what the duels lead to"
    for pk, *skill in Player.objects.order_by("pk").values_list("pk", "skill", "uncertainty"):
        if not _agree(skill, skills[pk]):
            yield f"player {pk}: the rating is not what the duels lead to"


def _standing() -> QuerySet[Seat]:
    return Seat.objects.filter(match__rated_number__isnull=False, match__voided_at=None)


def _duels(seats: QuerySet[Seat]) -> Iterator[list[Seat]]:
    in_order = seats.order_by("match__rated_number", "number").iterator()
    return (list(duel) for _, duel in groupby(in_order, lambda seat: seat.match_id))


def _skills_before(number: int) -> Skills:
    earlier = _standing().filter(match__rated_number__lt=number).values_list("player")
    sums = earlier.annotate(Sum("skill_change"), Sum("uncertainty_change"))
    return defaultdict(Skill, {player: Skill().plus(*changes) for player, *changes in sums})


def _noted(seats: list[Seat]) -> list[float]:
    return [getattr(seat, field) or 0 for seat in seats for field in NOTED]


def _agree(saved: Sequence[float], due: Sequence[float]) -> bool:
    return all(isclose(*pair, abs_tol=1e-6) for pair in zip(saved, due, strict=True))

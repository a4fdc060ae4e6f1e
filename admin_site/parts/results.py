"""What a match came to for each seat, with whatever a moderator took back struck through."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.html import format_html

from admin_site.parts.wording import NOTHING
from core.models import Match, Seat, Status, Transfer
from core.numbers import signed


class Result(NamedTuple):
    seat: Seat
    points: str
    rating: str


def results(seats: Sequence[Seat]) -> list[Result]:
    """One query, whether the seats are of one match or of many."""
    refunds = Transfer.objects.filter(match__in={seat.match_id for seat in seats})
    back: Counter[tuple[int, int | None]] = Counter()
    rows = refunds.exclude(reverses=None).values_list("match", "payer", "payee", "amount")
    for match, payer, payee, amount in rows:
        back.update({(match, payer): -amount, (match, payee): amount})
    return [
        Result(seat, _points(seat, back[seat.match_id, seat.player_id]), _rating(seat))
        for seat in seats
    ]


def no_stake(match: Match) -> str:
    """What stands for the rate of a match that moves no points."""
    if match.restored_after is not None:
        return "Restored"
    return "Direct" if match.venue.for_rating_only else "Friendly"


def _points(seat: Seat, back: int) -> str:
    if seat.match.status != Status.FINISHED or not seat.match.venue.for_points:
        return NOTHING
    return _amended(seat.points, seat.points + back)


def _rating(seat: Seat) -> str:
    if seat.rating_change is None:
        return NOTHING
    return _amended(seat.rating_change, 0 if seat.match.voided_at else seat.rating_change)


def _amended(was: int, now: int) -> str:
    if was == now:
        return signed(now, grouped=True)
    return format_html(
        '<del title="Before the decision">{}</del> {}',
        signed(was, grouped=True),
        signed(now, grouped=True),
    )

"""Who has the live board open."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from core.db.prepared import save
from core.matches import changes, deadlines, queued
from core.models import Match, Seat, Status

# A board counts as open for so long after its process last vouched for it.
LEASE = timedelta(seconds=15)


def waits_for(match: Match) -> frozenset[int]:
    """The ids of the seats that must all be shown the open decision for the clock to start."""
    if match.status != Status.LIVE or match.set_aside_at or not match.unshown_since:
        return frozenset()
    return frozenset(seat.pk for seat in queued.awaited(match))


def show(match: Match, decision: int) -> bool:
    """All whom this decision waits for have confirmed it. Gives whether that started the clock."""
    if match.decision != decision or not match.unshown_since:
        return False
    deadlines.shown(match)
    return True


def note_use(seat: Seat) -> None:
    """From now on, an outage of the web is an outage for this seat."""
    if seat.board_open_until is None:
        seat.board_open_until = timezone.now()
        unused = Seat.objects.filter(pk=seat.pk, board_open_until=None)
        unused.update(board_open_until=seat.board_open_until)


def note_move(match: Match, seat: Seat, before: Match) -> None:
    """This seat has just moved on a locked match, from its board."""
    note_use(seat)
    # A new turn, even their own, waits until it is known to have reached them.
    if match.turn == before.turn and waits_for(match) == {seat.pk}:
        deadlines.shown(match, stood_still=bool(before.unshown_since))


def open_board(seat: Seat) -> None:
    seat.board_open_until = timezone.now() + LEASE
    save(seat, "board_open_until")


def renew(seat_ids: Collection[int]) -> None:
    _set_lease(seat_ids, timezone.now() + LEASE)


def close(seat_ids: Collection[int]) -> None:
    """Their chat panels then catch up."""
    _set_lease(seat_ids, timezone.now())
    for match in Seat.objects.filter(pk__in=seat_ids).values_list("match", "match__version"):
        changes.announce(*match)


@transaction.atomic
def _set_lease(seat_ids: Collection[int], until: datetime) -> None:
    # A move locks seats in an order of its own. One that is skipped waits for the next round.
    free = Seat.objects.filter(pk__in=seat_ids).select_for_update(skip_locked=True, no_key=True)
    Seat.objects.filter(pk__in=free.values("pk")).update(board_open_until=until)

"""Taking a leave back, which is possible until its round ends."""

from django.db import transaction

from core.db.locks import lock_group, locked_match
from core.games.protocol import LEAVE
from core.matches import admission, queued
from core.matches.changes import publish
from core.models import Match, Player, Seat, Status


def may_stay(match: Match, player: Player) -> bool:
    seat = match.seat_of(player.telegram_id or 0)
    return seat is not None and LEAVE in match.queued_by(seat.number)


@transaction.atomic
def stay(match_id: int, player: Player, member: bool | None = None) -> bool:
    """False if they have no leave to take back. A go that was thrown for them stands."""
    left = Seat.objects.filter(match=match_id, player=player, left=True)
    group_id = left.values_list("match__group", flat=True).first()
    if group_id is None:
        return False
    lock_group(group_id)
    with locked_match(match_id) as match:
        seat = match.seat_of(player.telegram_id or 0)
        if not (match.status == Status.LIVE and seat and queued.take(match, LEAVE, seat.number)):
            return False
        # Since leaving they have been free to do what a seated player is not.
        admission.require(match, player, admission.Way.JOINING, member)
        seat.left = False
        seat.save(update_fields=["left"])
        publish(match)
        return True

"""A direct duel has no board: each of its two players has a panel in their private chat."""

from django.utils import translation
from django.utils.translation import gettext

from bot.messages import queue, tracking
from bot.models import Place, TrackedMessage
from bot.ui.screen import Holds, Screen
from bot.ui.text import fill, name_of
from core.finding import readiness
from core.matches import deadlines
from core.matches.changes import publish
from core.models import Match, Player, Status
from core.models.locks import locked_match


def reader_of(match: Match, seat: int) -> Player | None:
    """In a lobby, the second message is for whoever is asked to a rematch, or waits to start."""
    if match.started_at:
        return match.seated[seat].player
    return match.challenged if seat else match.opener


def put_up(match_id: int) -> None:
    with locked_match(match_id) as match:
        for seat in (0, 1):
            reader = reader_of(match, seat)
            if reader and reader.telegram_id:
                tracked, new = match.tracked_messages.get_or_create(
                    place=Place.PRIVATE, seat=seat, defaults={"chat_id": reader.telegram_id}
                )
                if match.status != Status.LIVE:
                    continue
                if tracked.depth:
                    tracking.repost(match.tracked_messages.filter(pk=tracked.pk))
                if not new and seat == _waiter(match):
                    _call_back(match, tracked, reader)
                if new and seat == match.turn_seat and not match.seated[seat].board_is_open:
                    # The other's may have been drawn already, with no one else to wait for.
                    deadlines.hold(match)
        publish(match)


def ask_if_ready(match_id: int) -> None:
    """Their lobby has the question. It is sent anew, since an edit makes no sound."""
    with locked_match(match_id) as match:
        if readiness.awaited(match):
            tracking.repost(match.tracked_messages.filter(seat=match.offer.awaited))


def asks_if_ready(tracked: TrackedMessage) -> bool:
    return bool(readiness.awaited(tracked.match)) and tracked.seat == tracked.match.offer.awaited


def _waiter(match: Match) -> int:
    """The seat of whoever did not take the last step."""
    inviter_was_asked = readiness.was_accepted(match) and match.offer.awaited == readiness.INVITER
    return readiness.FRIEND if inviter_was_asked else readiness.INVITER


def _call_back(match: Match, tracked: TrackedMessage, waiter: Player) -> None:
    """Their lobby turns into the duel without a sound, and they may have looked away."""
    other = next(seat for seat in match.seated if seat.player != waiter)
    with translation.override(waiter.language):
        text = fill(gettext("⚔️ Your duel with %(name)s has begun."), name=name_of(other))
    queue.write(tracked.chat_id, Screen(text, holds=Holds(match.pk, len(match.seated))), news=True)

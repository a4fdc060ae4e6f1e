"""A finished match's messages, which are drawn again if a moderator changes the result."""

from bot.models import Place, Result, TrackedMessage
from core.models import Match, Status
from core.models.locks import locked_match


def keep(tracked: TrackedMessage, message_id: int | None) -> None:
    """An ephemeral panel is not kept, since it may vanish at any time."""
    if message_id and tracked.match.status == Status.FINISHED and tracked.place != Place.EPHEMERAL:
        Result.objects.create(
            match=tracked.match,
            place=tracked.place,
            seat=tracked.seat,
            group_chat_id=tracked.chat_id if tracked.chat_id < 0 else None,
            thread=tracked.thread,
            message_id=message_id,
            text_only=tracked.text_only,
        )


def redraw(match_id: int) -> None:
    """They are tracked again, until they have shown the match as it is now."""
    with locked_match(match_id) as match:
        kept = Result.objects.filter(match=match)
        for result in kept:
            if chat_id := _chat_of(result, match):
                match.tracked_messages.create(
                    place=result.place,
                    seat=result.seat,
                    chat_id=chat_id,
                    thread=result.thread,
                    message_id=result.message_id,
                    text_only=result.text_only,
                    shown_moves=match.move_count,
                )
        kept.delete()


def _chat_of(result: Result, match: Match) -> int | None:
    """None if the player has been forgotten, or the group has left the message behind."""
    if result.group_chat_id:
        return result.group_chat_id if result.group_chat_id == match.group.chat_id else None
    player = match.seated[result.seat or 0].player
    return player.telegram_id if player else None

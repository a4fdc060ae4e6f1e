"""Leaving one-off messages for the sender, in the same transaction as their cause."""

from datetime import datetime
from functools import lru_cache
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from bot.models import Prompt, QueuedMessage
from bot.ui.screen import Picture, Screen

# Replies that agree in these are the same to whoever reads the chat.
_ALIKE = ("chat_id", "topic", "thread", "text", "buttons", "file_name", "attachment", "match_id")


def write(chat_id: int, screen: Screen, **address: Any) -> None:
    """`address` takes `topic`, `thread`, `reply_to`, `edits`, `match`, `turn` and `news`."""
    queued = QueuedMessage(
        chat_id=chat_id,
        text=screen.text,
        buttons=screen.buttons,
        asks_reply=screen.asks_reply,
        **address,
    )
    if holds := screen.holds:
        queued.prompt, queued.match_id, queued.turn = True, holds.match_id, holds.last_turn
        queued.expires_at = timezone.now() + holds.at_most if holds.at_most else None
    if screen.document:
        queued.file_name, queued.attachment = screen.document
    elif screen.picture and screen.picture.shared:
        queued.attachment, queued.picture = _drawn(screen.picture), screen.picture.key
    elif screen.picture:
        queued.attachment = screen.picture.draw()
    if queued.edits:
        # A question that is edited into its answer stays.
        Prompt.objects.filter(chat_id=chat_id, message_id=queued.edits).delete()
    _superseded(queued).delete()
    queued.save()


def waiting(now: datetime | None = None) -> QuerySet[QueuedMessage]:
    """All but those that Telegram has refused and that are to be tried later."""
    return QueuedMessage.objects.filter(Q(retry_at=None) | Q(retry_at__lte=now or timezone.now()))


@lru_cache(maxsize=48)
def _drawn(shared: Picture) -> bytes:
    """Kept with the message even if Telegram has it, since a file id can stop working."""
    return shared.draw()


def _superseded(queued: QueuedMessage) -> QuerySet[QueuedMessage]:
    if queued.edits:
        # Of several quick page turns only the last is worth a message.
        return QueuedMessage.objects.filter(chat_id=queued.chat_id, edits=queued.edits)
    if queued.news or queued.asks_reply:
        return QueuedMessage.objects.none()
    alike = {name: getattr(queued, name) for name in _ALIKE}
    return QueuedMessage.objects.filter(**alike, edits=None, news=False)

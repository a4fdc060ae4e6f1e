"""Leaving one-off messages for the sender, in the same transaction as their cause."""

from datetime import datetime
from functools import lru_cache
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from bot.messages.prompts import CLEARED_AFTER
from bot.models import QueuedMessage
from bot.ui.screen import Picture, Screen

# Replies that agree in these are the same to whoever reads the chat.
_ALIKE = ("topic", "thread", "text", "buttons", "file_name", "attachment", "match_id")


def write(chat_id: int, screen: Screen, **address: Any) -> None:
    """`address` takes the columns that say where and when, such as `topic`, `edits` or `news`."""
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
    _superseded(queued).delete()
    queued.save()


@transaction.atomic
def make_public(queued: QueuedMessage) -> None:
    """For a reply that cannot go to its asker alone."""
    queued.receiver = 0
    _superseded(queued).delete()
    QueuedMessage.objects.filter(pk=queued.pk).update(
        receiver=0,
        tap_id="",
        command_id=None,
        prompt=True,
        expires_at=queued.expires_at if queued.prompt else timezone.now() + CLEARED_AFTER,
    )


def waiting(now: datetime | None = None) -> QuerySet[QueuedMessage]:
    """All but those that Telegram has refused and that are to be tried later."""
    return QueuedMessage.objects.filter(Q(retry_at=None) | Q(retry_at__lte=now or timezone.now()))


@lru_cache(maxsize=48)
def _drawn(shared: Picture) -> bytes:
    """Kept with the message even if Telegram has it, since a file id can stop working."""
    return shared.draw()


def _superseded(queued: QueuedMessage) -> QuerySet[QueuedMessage]:
    same_lane = QueuedMessage.objects.filter(chat_id=queued.chat_id, receiver=queued.receiver)
    if queued.edits:
        # Of several quick page turns only the last is worth a message.
        return same_lane.filter(edits=queued.edits)
    if queued.news or queued.asks_reply:
        return QueuedMessage.objects.none()
    alike = {name: getattr(queued, name) for name in _ALIKE}
    return same_lane.filter(**alike, edits=None, news=False)

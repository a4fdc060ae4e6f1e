"""Leaving one-off messages for the sender, in the same transaction as their cause."""

from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from bot.models import Letter, Prompt
from bot.ui.screen import Screen

# Replies that agree in these are the same to whoever reads the chat.
_ALIKE = ("chat_id", "topic", "thread", "text", "buttons", "file_name", "attachment", "match_id")


def write(chat_id: int, screen: Screen, **address: Any) -> None:
    """`address` takes `topic`, `thread`, `reply_to`, `edits`, `match`, `turn` and `news`."""
    letter = Letter(
        chat_id=chat_id,
        text=screen.text,
        buttons=screen.buttons,
        asks_reply=screen.asks_reply,
        **address,
    )
    if holds := screen.holds:
        letter.prompt, letter.match_id, letter.turn = True, holds.match_id, holds.last_turn
        letter.expires_at = timezone.now() + holds.at_most if holds.at_most else None
    if screen.document:
        letter.file_name, letter.attachment = screen.document
    elif screen.picture:
        letter.attachment = screen.picture.draw()
        letter.picture = screen.picture.key if screen.picture.shared else ""
    if letter.edits:
        # A question that is edited into its answer stays.
        Prompt.objects.filter(chat_id=chat_id, message_id=letter.edits).delete()
    _superseded(letter).delete()
    letter.save()


def waiting(now: datetime | None = None) -> QuerySet[Letter]:
    """All but those that Telegram has refused and that are to be tried later."""
    return Letter.objects.filter(Q(retry_at=None) | Q(retry_at__lte=now or timezone.now()))


def _superseded(letter: Letter) -> QuerySet[Letter]:
    if letter.edits:
        # Of several quick page turns only the last is worth a message.
        return Letter.objects.filter(chat_id=letter.chat_id, edits=letter.edits)
    if letter.news or letter.asks_reply:
        return Letter.objects.none()
    alike = {name: getattr(letter, name) for name in _ALIKE}
    return Letter.objects.filter(**alike, edits=None, news=False)

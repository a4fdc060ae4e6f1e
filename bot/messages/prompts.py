"""Calls to the table and questions, which are taken down once they no longer hold."""

from datetime import datetime, timedelta

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from bot.models import Prompt, QueuedMessage
from core.models import Status

# How long a reply stays in a group if it could not go to its asker alone.
CLEARED_AFTER = timedelta(minutes=5)


def note(queued: QueuedMessage, message_id: int) -> None:
    if queued.prompt:
        Prompt.objects.create(
            chat_id=queued.chat_id,
            message_id=message_id,
            match_id=queued.match_id,
            last_turn=queued.turn,
            expires_at=queued.expires_at,
        )


def answered(chat_id: int, message_id: int, match_id: int) -> None:
    """Naming the match that the answer changed has the sender see to it at once."""
    asked = Prompt.objects.filter(chat_id=chat_id, message_id=message_id)
    asked.update(match=match_id, expires_at=timezone.now())


def keep(chat_id: int, message_id: int) -> None:
    """A question that is edited into its answer stays."""
    Prompt.objects.filter(chat_id=chat_id, message_id=message_id).delete()


def renew(chat_id: int, message_id: int) -> bool:
    """Whether the message is one that is cleared away. If so, someone is still reading it."""
    passing = Prompt.objects.filter(chat_id=chat_id, message_id=message_id, match=None)
    return bool(passing.update(expires_at=timezone.now() + CLEARED_AFTER))


def lapsed(now: datetime | None = None) -> QuerySet[Prompt]:
    return Prompt.objects.filter(
        Q(match__status__in=(Status.FINISHED, Status.CLOSED))
        | Q(last_turn__lt=F("match__turn"))
        | Q(expires_at__lte=now or timezone.now())
    )

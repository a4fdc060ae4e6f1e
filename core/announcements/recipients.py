"""Keeping an announcement to at most one message in each group."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from core.accounts import allowed_groups
from core.models import Recipient

State, Cause = Recipient.State, Recipient.Cause
STALE_AFTER = timedelta(days=1)


def waiting() -> QuerySet[Recipient]:
    return Recipient.objects.filter(state=State.WAITING)


def claim(recipient: Recipient) -> str | None:
    """The text to send. It counts as "not known" from now on, until Telegram has answered."""
    announcement, group = recipient.announcement, recipient.group
    row = waiting().filter(pk=recipient.pk)
    others = announcement.recipients.filter(group=group).exclude(pk=recipient.pk)
    if others.filter(state__in=(State.SENT, State.NOT_KNOWN)).exists():
        # It was chosen under its old and its new chat id, before its upgrade was heard of.
        row.delete()
        return None
    if cause := _obstacle(recipient):
        row.update(state=State.NOT_SENT, cause=cause)
        return None
    language = announcement.language_for(group)
    claimed = row.update(state=State.NOT_KNOWN, language=language, tried_at=timezone.now())
    return announcement.texts[language] if claimed else None


def settle(recipient: Recipient, state: Recipient.State, cause: str = "") -> None:
    Recipient.objects.filter(pk=recipient.pk).update(state=state, cause=cause)


def doubt_waiting() -> None:
    """After a restore, since they may have been sent to between the backup and now."""
    waiting().update(state=State.NOT_KNOWN, cause=Cause.RESTORED)


def _obstacle(recipient: Recipient) -> str:
    announcement, chat_id = recipient.announcement, recipient.group.chat_id
    assert announcement.started_at and chat_id, "only groups wait, and only once it is started"
    if announcement.stopped_at:
        return Cause.STOPPED
    if announcement.started_at < timezone.now() - STALE_AFTER:
        return Cause.TOO_LATE
    return "" if allowed_groups.allows(chat_id) else Cause.NOT_ALLOWED

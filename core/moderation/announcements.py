"""An admin's message to many groups: written, started, stopped, and sent to each at most once."""

from collections.abc import Iterable, Mapping
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from core.db.notifications import notify_here
from core.models import Announcement, Group, Recipient
from core.models.notices import NEWS_CHANNEL
from core.people import allowed_groups, staff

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


def reachable_groups() -> QuerySet[Group]:
    """Never a private chat, and only groups that may use the bot."""
    groups = Group.objects.filter(private=False, chat_id__lt=0)
    if listed := settings.ALLOWED_GROUPS:
        return groups.filter(Q(chat_id__in=listed) | Q(former_chat_id__in=listed))
    return groups


@transaction.atomic
def save(
    actor: User,
    texts: Mapping[str, str],
    fallback: str,
    groups: Iterable[Group],
    draft: Announcement | None = None,
) -> Announcement:
    """Languages with an empty text are left to the fallback."""
    staff.require_admin(actor)
    draft = _locked_draft(draft) if draft else Announcement(author=actor)
    draft.texts = {language: text for language, text in texts.items() if text}
    draft.fallback = fallback
    if fallback not in draft.texts:
        raise ValidationError({"fallback": "Write a text in this language, or choose another."})
    chosen = {group.pk for group in groups} & set(reachable_groups().values_list("pk", flat=True))
    if not chosen:
        raise ValidationError({"groups": "Pick at least one group from the list."})
    draft.save()
    draft.recipients.all().delete()
    Recipient.objects.bulk_create(
        Recipient(announcement=draft, group_id=pk) for pk in sorted(chosen)
    )
    staff.audit(actor, "announcement_drafted", draft, recipients=len(chosen))
    return draft


@transaction.atomic
def start(actor: User, draft: Announcement, reason: str) -> None:
    staff.require_admin(actor)
    draft = _locked_draft(draft)
    draft.started_at = timezone.now()
    draft.save(update_fields=["started_at"])
    draft.recipients.update(state=State.WAITING)
    notify_here(NEWS_CHANNEL)
    count = _count_groups(draft.recipients.all())
    staff.audit(actor, "announcement_started", draft, reason, recipients=count)


@transaction.atomic
def stop(actor: User, announcement: Announcement) -> int:
    """Returns how many groups were still waiting. A message that is on its way still arrives."""
    staff.require_admin(actor)
    running = Announcement.objects.filter(pk=announcement.pk, stopped_at=None)
    if not running.exclude(started_at=None).update(stopped_at=timezone.now()):
        return 0
    waiting = announcement.recipients.filter(state=State.WAITING)
    count = _count_groups(waiting.select_for_update())
    waiting.update(state=State.NOT_SENT, cause=Cause.STOPPED)
    staff.audit(actor, "announcement_stopped", announcement, still_waiting=count)
    return count


def _count_groups(recipients: QuerySet[Recipient]) -> int:
    return len(set(recipients.values_list("group", flat=True)))


def _locked_draft(draft: Announcement) -> Announcement:
    draft = Announcement.objects.select_for_update().get(pk=draft.pk)
    if draft.started_at:
        raise ValidationError("This announcement was started already, so nothing was done.")
    return draft

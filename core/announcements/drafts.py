"""What an admin does with an announcement: write it, start it and stop it."""

from collections.abc import Iterable, Mapping

from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from core.accounts import members, staff
from core.models import Announcement, Group, Recipient

State, Cause = Recipient.State, Recipient.Cause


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
    members.require_admin(actor)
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
    members.require_admin(actor)
    draft = _locked_draft(draft)
    draft.started_at = timezone.now()
    draft.save(update_fields=["started_at"])
    draft.recipients.update(state=State.WAITING)
    count = _count_groups(draft.recipients.all())
    staff.audit(actor, "announcement_started", draft, reason, recipients=count)


@transaction.atomic
def stop(actor: User, announcement: Announcement) -> int:
    """Returns how many groups were still waiting. A message that is on its way still arrives."""
    members.require_admin(actor)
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

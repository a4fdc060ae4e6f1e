"""A group's own settings, and its move to a new chat."""

from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, ManyToOneRel, Q, QuerySet
from django.utils import timezone

from core.accounts import group_settings, members, staff
from core.competitions import seasons
from core.db.locks import lock_group
from core.matches.changes import announce
from core.models import Group, Match, StaffProfile
from core.models.matches import OPEN

# In the audit log, the plain names are a rate card's.
LOGGED_AS = {"default_rate": "default_rate_here", "highest_rate": "highest_rate_here"}


def at(chat_id: int) -> QuerySet[Group]:
    """The chat's group, even if it has since become a supergroup."""
    return Group.objects.filter(Q(chat_id=chat_id) | Q(former_chat_id=chat_id))


@transaction.atomic
def configure(group: Group, **settings: Any) -> Group:
    group = lock_group(group.pk)
    for name, value in settings.items():
        setattr(group, name, value)
    group_settings.check(group, settings)
    group.save(update_fields=list(settings))
    if "time_zone" in settings:
        seasons.follow_zone(group)
    if "language" in settings:
        showing = group.matches.filter(status__in=OPEN)
        showing.update(version=F("version") + 1, changed_at=timezone.now())
        for match_id, version in showing.values_list("pk", "version"):
            announce(match_id, version)
    return group


@transaction.atomic
def configure_as_staff(actor: User, group: Group, reason: str, **settings: Any) -> None:
    """Saves those that differ from `group`, so a change by its own admins to another stands."""
    members.require_admin(actor)
    if group.private or group.chatless:
        raise ValidationError("Only a group chat has settings.")
    changed = {name: value for name, value in settings.items() if value != getattr(group, name)}
    if not changed:
        raise ValidationError("These are its settings already, so nothing was saved.")
    before = lock_group(group.pk)
    configure(group, **changed)
    changes = {
        LOGGED_AS.get(name, name): [getattr(before, name), new] for name, new in changed.items()
    }
    staff.audit(actor, "group_settings_changed", group, reason, changes=changes)


@transaction.atomic
def move(old_chat_id: int, new_chat_id: int) -> None:
    """Matches, points, settings and moderators follow a group that becomes a supergroup."""
    locked = Group.objects.select_for_update()
    group = locked.filter(chat_id=old_chat_id).first()
    if group is None:
        Group.objects.filter(chat_id=new_chat_id).update(former_chat_id=old_chat_id)
        return
    # The new chat may have spoken before the news of the move arrived.
    if twin := locked.filter(chat_id=new_chat_id).first():
        for link in Group._meta.get_fields(include_hidden=True):
            if isinstance(link, ManyToOneRel) and not link.field.model._meta.auto_created:
                rows = link.field.model._default_manager.filter(**{link.field.name: twin})
                rows.update(**{link.field.name: group})
        for moderator in StaffProfile.objects.filter(groups=twin):
            moderator.groups.add(group)
        twin.delete()
        group.subtotals.all().delete()
        # A group has one season at a time, and the later is the one that its players know.
        for season in seasons.running(group).order_by("-pk")[1:]:
            seasons.end_now(group, season.pk)
    group.chat_id, group.former_chat_id = new_chat_id, old_chat_id
    # Only a bot that is in the group hears of its move.
    group.bot_removed_at = None
    group.save(update_fields=["chat_id", "former_chat_id", "bot_removed_at"])


def note_bot(chat_id: int, is_in: bool) -> None:
    """By the present id alone: the bot may leave an old chat and stay in its supergroup."""
    group = Group.objects.filter(chat_id=chat_id, private=False)
    group.update(bot_removed_at=None if is_in else timezone.now())


def leave_topic(match_id: int) -> None:
    """The match's topic was deleted, so it goes on in the group's general one."""
    match = Match.objects.get(pk=match_id)
    Group.objects.filter(pk=match.group_id, topic=match.topic).update(topic=None)
    Match.objects.filter(pk=match_id).update(topic=None)

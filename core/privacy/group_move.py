"""A group's move to a new chat id, which every table follows."""

from django.db import transaction
from django.db.models import ManyToOneRel

from core.competitions import seasons
from core.models import Group, GroupPuzzle, StaffProfile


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
        GroupPuzzle.objects.filter(group=twin).delete()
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
    GroupPuzzle.objects.filter(group=group).update(message_id=None)
    group.chat_id, group.former_chat_id = new_chat_id, old_chat_id
    # Only a bot that is in the group hears of its move.
    group.bot_removed_at = None
    group.save(update_fields=["chat_id", "former_chat_id", "bot_removed_at"])

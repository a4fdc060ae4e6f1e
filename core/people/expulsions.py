"""Keeping those who were thrown out of a group from its tables."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from core.models import Expulsion, Group
from core.people.bans import fingerprint
from core.refusals import Refused, Why

REMEMBERED_FOR = timedelta(days=30)


def note_expulsion(group: Group, telegram_id: int) -> None:
    group.expulsions.create(fingerprint=fingerprint(telegram_id))


def note_departure(group: Group, telegram_id: int) -> None:
    group.seen_members.filter(telegram_id=telegram_id).delete()
    group.subscriptions.filter(player__telegram_id=telegram_id).delete()


def note_return(group: Group, telegram_id: int) -> None:
    _expulsions(group, telegram_id).delete()


def require_member(group: Group, telegram_id: int, member: bool | None) -> None:
    """`member` is Telegram's word. Without it, the last that the bot saw of them decides."""
    if member:
        note_return(group, telegram_id)
    elif member is False or is_expelled(group, telegram_id):
        raise Refused(Why.NOT_A_MEMBER)


def is_expelled(group: Group, telegram_id: int) -> bool:
    return _expulsions(group, telegram_id).exists()


def _expulsions(group: Group, telegram_id: int) -> QuerySet[Expulsion]:
    recent = group.expulsions.filter(at__gte=timezone.now() - REMEMBERED_FOR)
    return recent.filter(fingerprint=fingerprint(telegram_id))

"""Keeping a group in step with its chat."""

from django.db.models import Q, QuerySet
from django.utils import timezone

from core.db.prepared import prepared
from core.models import Group, Match


def meet_group(chat_id: int, title: str, private: bool, language: str) -> Group:
    """A group keeps its first language; a private chat follows its player's."""
    details = {"title": title, "private": private, "language": language}
    group = find(chat_id) or at(chat_id).get_or_create(defaults={"chat_id": chat_id, **details})[0]
    language = language if private else group.language
    if (group.title, group.language) != (title, language):
        group.title, group.language = title, language
        group.save(update_fields=["title", "language"])
    return group


def at(chat_id: int) -> QuerySet[Group]:
    """The chat's group, even if it has since become a supergroup."""
    return Group.objects.filter(Q(chat_id=chat_id) | Q(former_chat_id=chat_id))


def find(chat_id: int) -> Group | None:
    return next(iter(_first_at(chat_id)), None)


@prepared
def _first_at(chat_id: int) -> QuerySet[Group]:
    return at(chat_id).order_by("pk")[:1]


def language_in(chat_id: int) -> str | None:
    return next((language for (language,) in _language(chat_id)), None)


@prepared
def _language(chat_id: int) -> QuerySet[Group, tuple[str]]:
    return Group.objects.filter(chat_id=chat_id).values_list("language")


def note_bot(chat_id: int, is_in: bool) -> None:
    """By the present id alone: the bot may leave an old chat and stay in its supergroup."""
    group = Group.objects.filter(chat_id=chat_id, private=False)
    group.update(bot_removed_at=None if is_in else timezone.now())


def leave_topic(match_id: int) -> None:
    """The match's topic was deleted, so it goes on in the group's general one."""
    match = Match.objects.get(pk=match_id)
    Group.objects.filter(pk=match.group_id, topic=match.topic).update(topic=None)
    Match.objects.filter(pk=match_id).update(topic=None)

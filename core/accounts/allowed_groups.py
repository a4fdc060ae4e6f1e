"""Which groups may use the bot, as the operator has set in ALLOWED_GROUPS."""

from django.conf import settings

from core.accounts import groups
from core.models.matches import OPEN
from core.refusals import Refused, Why


def allows(chat_id: int) -> bool:
    """Private chats are always allowed, and a supergroup also by the id that it had before."""
    listed = settings.ALLOWED_GROUPS
    if not listed or chat_id > 0 or chat_id in listed:
        return True
    ids = groups.at(chat_id).values_list("chat_id", "former_chat_id").first()
    return not listed.isdisjoint(ids or ())


def require_allowed(chat_id: int) -> None:
    if not allows(chat_id):
        raise Refused(Why.GROUP_NOT_ALLOWED, chat_id=chat_id)


def require_allowed_or_playing(chat_id: int) -> None:
    """A group that is taken off the list finishes the matches that it has."""
    if not (allows(chat_id) or groups.at(chat_id).filter(matches__status__in=OPEN).exists()):
        raise Refused(Why.GROUP_NOT_ALLOWED, chat_id=chat_id)

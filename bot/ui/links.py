"""Links into a group. Only a supergroup has any, and they open only for its members."""

from django.utils.translation import gettext

from bot.models import Place
from bot.ui.screen import Button
from core.models import Match

# The Bot API's id of a supergroup is this, less the id that links use.
_SUPERGROUPS = -(10**12)
_GENERAL_TOPIC = 1


def link_into(chat_id: int, *path: int | None) -> str:
    """`path` is a topic, a message or both. Empty if the chat has no links."""
    if chat_id >= _SUPERGROUPS:
        return ""
    return "/".join(map(str, ("https://t.me/c", _SUPERGROUPS - chat_id, *filter(None, path))))


def topic_buttons(chat_id: int, topic: int | None) -> list[list[Button]]:
    link = link_into(chat_id, topic or _GENERAL_TOPIC)
    return [[Button(gettext("➡️ Go to that topic"), url=link)]] if link else []


def board_link(match: Match) -> str:
    board = match.tracked_messages.filter(place=Place.BOARD).exclude(message_id=None).first()
    return link_into(board.chat_id, match.topic, board.message_id) if board else ""

"""Links into a group. Only a supergroup has any, and they open only for its members."""

from bot.models import Place
from core.models import Match

# The Bot API's id of a supergroup is this, less the id that links use.
_SUPERGROUPS = -(10**12)


def link_into(chat_id: int, *path: int | None) -> str:
    """`path` is a topic, a message or both. Empty if the chat has no links."""
    if chat_id >= _SUPERGROUPS:
        return ""
    return "/".join(map(str, ("https://t.me/c", _SUPERGROUPS - chat_id, *filter(None, path))))


def board_link(match: Match) -> str:
    board = match.posts.filter(place=Place.BOARD).exclude(message_id=None).first()
    return link_into(board.chat_id, match.topic, board.message_id) if board else ""

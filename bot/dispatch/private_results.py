"""Rematch, tapped under the result that a player got in private chat."""

from telegram import Chat

from bot.messages import tracking
from bot.routing.interaction import Interaction
from core.models import Match
from core.refusals import Refused

# Supergroups' ids lie below this.
SUPERGROUPS = -(10**12)


def group_chat(chat_id: int, title: str | None = None) -> Chat:
    return Chat(chat_id, Chat.SUPERGROUP if chat_id < SUPERGROUPS else Chat.GROUP, title)


def is_private_rematch(interaction: Interaction) -> bool:
    tapped = bool(interaction.tap_id and interaction.chat and interaction.verb == "rematch")
    return tapped and interaction.private


def follow_to_group(interaction: Interaction) -> None:
    """It counts as a tap in the match's group, and so meets all of that group's checks."""
    if not is_private_rematch(interaction):
        return
    try:
        played = Match.objects.filter(
            pk=interaction.number(0), seats__player__telegram_id=interaction.user.id
        )
    except Refused:
        return
    match = played.select_related("group").first()
    if match and (chat_id := match.group.chat_id) and not match.venue.is_solo:
        interaction.chat = group_chat(chat_id, match.group.title)
        interaction.topic = match.group.topic or match.topic
        interaction.thread = tracking.thread_of(match)
        interaction.message_id = 0

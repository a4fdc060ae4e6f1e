"""Keeping the bot to the one topic that a group has chosen for it."""

from bot.routing.interaction import Interaction
from bot.routing.route import Route, Topics
from bot.ui.links import topic_buttons
from bot.ui.refusals import refusal_text
from bot.ui.screen import Screen
from bot.ui.text import escaped
from core.models.matches import OPEN
from core.models.venue import with_board
from core.people import groups
from core.refusals import Refused, Why


def is_elsewhere(interaction: Interaction, route: Route) -> bool:
    """A tap passes, since its message is there already. Core refuses it a new table."""
    if interaction.tap_id or interaction.private or route.topics is Topics.ANY:
        return False
    group = groups.find(interaction.chat_id)
    if group is None or group.topic in (None, interaction.topic):
        return False
    running = group.matches.filter(with_board(), status__in=OPEN, topic=interaction.topic)
    return not (route.topics is Topics.WITH_A_MATCH and running.exists())


def require_chosen(interaction: Interaction, route: Route) -> None:
    if is_elsewhere(interaction, route):
        raise Refused(Why.WRONG_TOPIC)


def point_to_chosen(interaction: Interaction) -> None:
    """A message even after a tap, whose answer can hold no link."""
    with interaction.chat_language():
        way = topic_buttons(interaction.chat_id, interaction.group.topic)
        interaction.reply_personally(Screen(escaped(refusal_text(Refused(Why.WRONG_TOPIC))), way))

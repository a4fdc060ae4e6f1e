"""What was asked while the bot was away, by people who have long since moved on."""

import logging
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext

from bot.routing import routes, topics
from bot.routing.interaction import Interaction
from bot.ui.screen import Screen
from bot.ui.text import escaped

log = logging.getLogger(__name__)

# As long as a lobby waits for its players.
STALE_AFTER = timedelta(minutes=10)


def is_stale(interaction: Interaction, sent_at: datetime) -> bool:
    return not routes.find(interaction).never_stale and timezone.now() - sent_at > STALE_AFTER


def apologise(interaction: Interaction) -> None:
    # A command that is not ours may have been meant for another bot.
    if not (interaction.tap_id or interaction.private or interaction.verb in routes.COMMANDS):
        return
    if topics.is_elsewhere(interaction, routes.find(interaction)):
        return
    log.info("Requests too old to act on are passed over. If none is, check the system clock.")
    with interaction.chat_language():
        words = gettext("Sorry, I was away. If you still want what you asked for, ask again.")
    interaction.reply(Screen(escaped(words)))

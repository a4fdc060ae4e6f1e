"""What was asked while the bot was away, by people who have long since moved on."""

import logging
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext

from bot.handlers import routes
from bot.handlers.ask import Ask
from bot.handlers.reading import REPLY
from bot.screens.screen import Screen
from bot.screens.text import escaped

log = logging.getLogger(__name__)

# As long as a lobby waits for its players.
STALE_AFTER = timedelta(minutes=10)
# Moves, since no clock ran meanwhile; and complaints, which no one should have to write twice.
NEVER_STALE = frozenset({"roll", "throw", "move", "pass", "yield", "leave", "dispute", REPLY})


def is_stale(ask: Ask, sent_at: datetime) -> bool:
    return ask.verb not in NEVER_STALE and timezone.now() - sent_at > STALE_AFTER


def apologise(ask: Ask) -> None:
    # A command that is not ours may have been meant for another bot.
    if not (ask.tap_id or ask.private or ask.verb in routes.COMMANDS):
        return
    log.info("Requests too old to act on are passed over. If none is, check the system clock.")
    with ask.chat_language():
        words = gettext("Sorry, I was away. If you still want what you asked for, ask again.")
    ask.reply(Screen(escaped(words)))

"""Sharing an invitation or a result from the app."""

import logging

from django.utils import translation
from telegram import User
from telegram.error import TelegramError

from bot.client import Client
from bot.delivery.inline import InlineSender
from bot.features.sharing import cards
from bot.miniapp import reading
from bot.miniapp.refusals import ApiWhy
from bot.routing.interaction import meet
from bot.ui.share_links import share_link
from core.db.threads import Database
from core.games.protocol import Json
from core.refusals import Refused

log = logging.getLogger(__name__)


class Sharing:
    def __init__(self, db: Database) -> None:
        self._db, self._sender = db, InlineSender(db)

    async def share(self, bot: Client, key: str, user: User, language: str, prepare: bool) -> Json:
        """A link that works in every client, and if it can be had a prepared message's id."""
        try:
            me = await bot.get_me()
        except TelegramError as error:
            log.warning("Telegram is not answering: %s", error)
            raise Refused(ApiWhy.UNAVAILABLE) from None
        card = await self._db(_card, key, user, language, me.username or "")
        prepared_id = None
        try:
            if prepare and me.supports_inline_queries:
                prepared_id = await self._sender.prepare(bot, card)
        except TelegramError as error:
            log.warning("A message could not be prepared, and is shared as a link: %s", error)
        return {"id": prepared_id, "link": share_link(card.screen.buttons[0][0].url, card.in_words)}


def _card(key: str, user: User, language: str, bot_name: str) -> cards.Card:
    with translation.override(language):
        return cards.for_match(reading.find(key), meet(user), bot_name)

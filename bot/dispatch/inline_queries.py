"""Answering someone who types the bot's name in any chat."""

import logging

from django.utils import translation
from django.utils.translation import gettext
from telegram import InlineQuery
from telegram.error import TelegramError

from bot.client import Client
from bot.delivery.inline import InlineSender, Json, can_write_to
from bot.dispatch.flood_guard import Cause, FloodGuard
from bot.features.sharing import cards
from bot.routing.interaction import luck_of, meet
from bot.ui.text import language_of
from core.db.retry import DATABASE_ERRORS
from core.db.threads import Database
from core.refusals import Refused

log = logging.getLogger(__name__)

# A query names no chat. Typing must not use up their private chat's allowance.
NO_CHAT = 0


class InlineQueries:
    def __init__(self, bot: Client, db: Database, floods: FloodGuard) -> None:
        self._bot, self._db, self._floods = bot, db, floods
        self._sender = InlineSender(db)
        # By user, while one of theirs is being answered: the newest that waits.
        self._next: dict[int, InlineQuery] = {}

    async def answer(self, query: InlineQuery) -> None:
        """Each key that is typed makes a query. Those overtaken by a newer one are passed over."""
        user_id = query.from_user.id
        busy, self._next[user_id] = user_id in self._next, query
        if busy:
            return
        try:
            await self._answer(query)
            while self._next[user_id] is not query:
                await self._answer(query := self._next[user_id])
        except Exception:
            log.exception("An inline query failed")
        finally:
            del self._next[user_id]

    async def _answer(self, query: InlineQuery) -> None:
        bot, user_id = self._bot, query.from_user.id
        if not self._floods.allows(NO_CHAT, user_id, Cause.OTHER):
            return
        self._floods.note(NO_CHAT, user_id, Cause.OTHER)
        try:
            reachable = await can_write_to(bot, user_id)
            offered, button = await self._db(_offered, query, bot.username, reachable)
            await self._sender.answer(bot, query.id, offered, button)
        except (TelegramError, *DATABASE_ERRORS) as error:
            log.info("An inline query goes unanswered: %s", error)


def _offered(
    query: InlineQuery, bot_name: str, reachable: bool
) -> tuple[list[cards.Card], Json | None]:
    """The results, or else a button to private chat. Their duel would be played there."""
    with translation.override(language_of(query.from_user.language_code)):
        label = gettext("Open a chat with me first")
        if reachable:
            try:
                player, luck = meet(query.from_user), int(luck_of(query.id) or 0)
                return cards.for_query(player, query.query, luck, bot_name), None
            except Refused:
                label = gettext("Not possible now. See why")
    payload = f"{cards.INLINE_LINK}_{cards.match_named(query.query)}"
    return [], {"text": label, "start_parameter": payload}

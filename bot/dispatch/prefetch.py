"""Finding out what a route needs to know, so that its handler can run with no network."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import NamedTuple

from telegram import Bot, Chat, ChatMember, Update
from telegram.error import BadRequest, ChatMigrated, TelegramError

from bot.dispatch import private_results, routes
from bot.dispatch.handle import read
from bot.features.groups.membership import is_in
from bot.routing import needs
from bot.routing.interaction import Interaction
from bot.routing.needs import Need
from core.db.threads import Database

log = logging.getLogger(__name__)

# How long a /join may wait for its lobby to appear.
LOBBY_WAIT_SECONDS = 8
# The chat's other updates wait meanwhile, and a seat can be given without the answer.
MEMBERSHIP_SECONDS = 2
# How long a chat that will not tell its members is left unasked.
UNASKED_SECONDS = 600


class Facts(NamedTuple):
    """None where it was not needed, or Telegram would not say."""

    admin: bool | None = None
    member: bool | None = None


class Prefetcher:
    def __init__(self, bot: Bot, db: Database) -> None:
        self._bot, self._db = bot, db
        self._unasked_until: dict[int, float] = {}

    async def about(self, update: Update) -> Facts:
        interaction = read(update)
        if interaction and private_results.is_private_rematch(interaction):
            await self._db(private_results.follow_to_group, interaction)
        if (
            interaction is None
            or interaction.chat is None
            or interaction.private
            or not (find := routes.find(interaction).needs)
        ):
            return Facts()
        needed = await self._db(_needed, find, interaction)
        if Need.LOBBY_SHOWN in needed:
            await self._wait_for_lobby(interaction)
        admin = member = None
        # An anonymous message shows its sender's rank, and any message that they are in the chat.
        if Need.RANK in needed and interaction.admin is None:
            admin = await self._is_admin(interaction.chat_id, interaction.user.id)
        if Need.MEMBERSHIP in needed and interaction.tap_id:
            member = admin or await self.is_member(interaction.chat, interaction.user.id)
        return Facts(admin, member)

    async def _wait_for_lobby(self, interaction: Interaction) -> None:
        give_up_at = time.monotonic() + LOBBY_WAIT_SECONDS
        while await self._db(needs.lobby_unshown, interaction):
            if time.monotonic() >= give_up_at:
                return
            await asyncio.sleep(0.1)

    async def _is_admin(self, chat_id: int, user_id: int) -> bool | None:
        """Unlike `getChatMember`, the list of admins is open to a bot that is not one of them."""
        try:
            admins = await self._bot.get_chat_administrators(chat_id)
        except ChatMigrated as moved:
            return await self._is_admin(moved.new_chat_id, user_id)
        except TelegramError as error:
            log.warning("A member's rank is unknown: %s", error)
            return None
        return any(admin.user.id == user_id for admin in admins)

    async def is_member(self, chat: Chat, user_id: int) -> bool | None:
        now = time.monotonic()
        if now < self._unasked_until.get(chat.id, now):
            return None
        try:
            member = await self._bot.get_chat_member(
                chat.id, user_id, read_timeout=MEMBERSHIP_SECONDS
            )
        except TelegramError as error:
            # Usual: only a bot that is an admin is promised an answer.
            if isinstance(error, BadRequest) and "chat_admin_required" in error.message.lower():
                current = {key: until for key, until in self._unasked_until.items() if until > now}
                self._unasked_until = current | {chat.id: now + UNASKED_SECONDS}
            return None
        if is_in(member):
            return True
        # Those who comment under a channel's post take part in a supergroup without joining it.
        return False if member.status == ChatMember.BANNED or chat.type == Chat.GROUP else None


def _needed(find: Callable[[Interaction], Need], interaction: Interaction) -> Need:
    interaction.follow_upgrade()
    return find(interaction)

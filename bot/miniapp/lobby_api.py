"""The API's calls that bring players together. docs/live-board-api.md describes each."""

import logging
import secrets
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

from telegram import Chat, User
from telegram.error import TelegramError

from bot.client import Client
from bot.dispatch.prefetch import Prefetcher
from bot.miniapp import limits, lobbies, seating
from bot.miniapp.calls import Call
from bot.miniapp.refusals import ApiWhy
from bot.miniapp.sharing import Sharing
from bot.miniapp.state import encode
from core.db.threads import Database
from core.finding import offers, search
from core.games.registry import POLICIES
from core.matches import direct_duels, lobby
from core.refusals import Refused

log = logging.getLogger(__name__)


@dataclass
class LobbyApi:
    limiter: limits.RateLimiter
    db: Database
    connect: Callable[[], Client]
    sharing: Sharing
    _bot_name: str = ""

    async def play_computer(self, call: Call) -> bytes:
        games = [name for name, each in POLICIES.items() if each.levels or each.lobby_computer]
        return await self.db(call.in_language, seating.play_computer, *await self._ask(call, games))

    async def invite(self, call: Call) -> bytes:
        asked = await self._ask(call, direct_duels.games())
        return await self.db(call.in_language, seating.offer, offers.invite, *asked)

    async def find(self, call: Call) -> bytes:
        asked = await self._ask(call, direct_duels.games())
        return await self.db(call.in_language, seating.offer, search.find, *asked)

    async def rematch(self, call: Call) -> bytes:
        user, body = call.user(), await call.body()
        if not isinstance(level := body.get("level", ""), str):
            raise Refused(ApiWhy.BAD_REQUEST, shape=seating.LEVEL_SHAPE)
        self.limiter.spend(call.caller, limits.OPENINGS)
        luck, chat = _luck(body), await self.db(seating.group_of_rematch, call.key, user)
        member = await self._is_member(chat, user)
        return await self.db(call.in_language, seating.rematch, call.key, user, luck, member, level)

    async def lobby(self, call: Call) -> bytes:
        viewer = call.viewer().telegram_id
        linked = await self.db(lobbies.has_link, call.key, viewer)
        bot_name = await self.ask_bot_name() if linked else ""
        return await self.db(call.in_language, lobbies.lobby, call.key, viewer, bot_name)

    async def join(self, call: Call) -> bytes:
        user, body = call.user(), await call.body()
        seen = commitment, quick = body.get("commitment", ""), body.get("quick")
        if not (isinstance(commitment, str) and isinstance(quick, bool | None)):
            raise Refused(ApiWhy.BAD_REQUEST, shape='JSON: {"commitment": "…", "quick": true}')
        self.limiter.spend(call.caller, limits.LOBBY_CHANGES)
        luck, chat = _luck(body), await self.db(seating.group_of_lobby, call.key, user)
        member = await self._is_member(chat, user)
        return await self.db(call.in_language, seating.join, call.key, user, luck, member, *seen)

    async def leave(self, call: Call) -> bytes:
        return await self.db(call.in_language, seating.leave, call.key, call.user())

    async def start(self, call: Call) -> bytes:
        return await self.db(call.in_language, seating.start, call.key, call.user())

    async def ready(self, call: Call) -> bytes:
        user, body = call.user(), await call.body()
        return await self.db(call.in_language, seating.ready, call.key, user, _luck(body))

    async def set_length(self, call: Call) -> bytes:
        user, body = call.user(), await call.body()
        if not isinstance(quick := body.get("quick"), bool):
            raise Refused(ApiWhy.BAD_REQUEST, shape='JSON: {"quick": true}')
        self.limiter.spend(call.caller, limits.LOBBY_CHANGES)
        luck = _luck(body)
        return await self.db(call.in_language, seating.set_length, call.key, user, luck, quick)

    async def share(self, call: Call) -> bytes:
        user, prepare = call.user(), (await call.body()).get("prepared", True)
        if not isinstance(prepare, bool):
            raise Refused(ApiWhy.BAD_REQUEST, shape='JSON: {"prepared": true|false}')
        self.limiter.spend(call.caller, limits.OPENINGS)
        async with self._telegram() as bot:
            return encode(await self.sharing.share(bot, call.key, user, call.language, prepare))

    async def _ask(self, call: Call, games: Sequence[str]) -> tuple[str, list[str], User, str]:
        """What a new match is asked for with: its game and words, and whose luck."""
        user, body = call.user(), await call.body()
        game, words = body.get("game"), body.get("words", [])
        if game not in games or not isinstance(words, list) or set(map(type, words)) - {str}:
            names = "|".join(games)
            raise Refused(ApiWhy.BAD_REQUEST, shape=f'JSON: {{"game": "{names}", "words": ["…"]}}')
        self.limiter.spend(call.caller, limits.OPENINGS)
        return str(game), words, user, _luck(body)

    async def _is_member(self, chat: Chat | None, user: User) -> bool | None:
        if chat is None:
            return None
        async with self._telegram() as bot:
            return await Prefetcher(bot, self.db).is_member(chat, user.id)

    async def ask_bot_name(self) -> str:
        """Empty while Telegram does not answer, so that the lobby can still be left."""
        if not self._bot_name:
            try:
                async with self._telegram() as bot:
                    self._bot_name = (await bot.raw_call("getMe", {}))["username"]
            except TelegramError as error:
                log.warning("An invitation has no link until Telegram answers: %s", error)
        return self._bot_name

    @asynccontextmanager
    async def _telegram(self) -> AsyncIterator[Client]:
        """Too seldom asked to keep a connection for."""
        bot = self.connect()
        try:
            yield bot
        finally:
            await bot.request.shutdown()


def _luck(body: dict[str, Any]) -> str:
    """The caller's own is what lets them trust the shuffle, as a tap's id does in the chat."""
    luck = body.get("luck", secrets.token_hex(8))
    if not (isinstance(luck, str) and luck.isprintable()):
        raise Refused(ApiWhy.BAD_REQUEST, shape='JSON: {"luck": "…"}')
    return lobby.checked_luck(luck)

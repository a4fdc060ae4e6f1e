"""The API's calls. docs/live-board-api.md describes each."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from sse_starlette import EventSourceResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from telegram import Chat, User

from bot.client import Client
from bot.dispatch.prefetch import Prefetcher
from bot.games.live_board import LiveBoard
from bot.games.registry import FRONTENDS
from bot.miniapp import home, limits, playing, reading, set_positions
from bot.miniapp.calls import HEADERS, Call
from bot.miniapp.hub import Hub
from bot.miniapp.page_json import page_json
from bot.miniapp.refusals import ApiWhy
from bot.miniapp.sharing import Sharing
from bot.miniapp.state import encode
from core.db.threads import Database
from core.games.registry import POLICIES
from core.refusals import Refused

PING_SECONDS = 15
# A proxy may hold on to the event stream of a reader who has left.
STREAM_SECONDS = 300


def live_boards() -> dict[str, LiveBoard]:
    return {
        name: frontend.live_board for name, frontend in FRONTENDS.items() if frontend.live_board
    }


@dataclass(frozen=True)
class Api:
    hub: Hub
    limiter: limits.RateLimiter
    db: Database
    # Apart, so that no amount of thinking can keep a move waiting for a thread.
    slow_db: Database
    connect: Callable[[], Client]
    sharing: Sharing

    async def page(self, call: Call) -> bytes:
        """For a bad login too, since the page needs words to show the refusal."""
        return await self.db(call.in_language, page_json, live_boards())

    async def home(self, call: Call) -> bytes:
        return await self.db(call.in_language, home.home, call.user().id)

    async def lesson(self, call: Call) -> bytes:
        query = call.connection.query_params
        step, moves = query.get("step", ""), query.getlist("move")
        return await self.db(call.in_language, set_positions.lesson, step, moves)

    async def state(self, call: Call) -> bytes:
        return await self.hub.state(call.key, call.viewer())

    async def events(self, call: Call) -> ASGIApp:
        async def respond(scope: Scope, receive: Receive, send: Send) -> None:
            async with self.hub.stream(call, STREAM_SECONDS) as stream:
                events = (b"data: %b\n\n" % state async for state in stream.messages())
                response = EventSourceResponse(events, headers=HEADERS, ping=PING_SECONDS, sep="\n")
                await response(scope, receive, send)

        return respond

    async def move(self, call: Call) -> bytes:
        call.user()
        return await self.hub.move(call, await call.body())

    async def log(self, call: Call) -> bytes:
        call.viewer()
        after = call.connection.query_params.get("after", "0")
        if not (after.isascii() and after.isdigit() and len(after) < 10):
            raise Refused(ApiWhy.BAD_REQUEST, shape="?after=0, 1, 2…")
        return await self.db(call.in_language, reading.log, call.key, int(after))

    async def history(self, call: Call) -> bytes:
        self.limiter.spend(call.caller, limits.SLOW_REQUESTS)
        return await self.slow_db(call.in_language, reading.history, call.key, call.viewer())

    async def cost_of_quitting(self, call: Call) -> bytes:
        return await self.db(call.in_language, reading.cost_of_quitting, call.key, call.user().id)

    async def hint(self, call: Call) -> bytes:
        self.limiter.spend(call.caller, limits.SLOW_REQUESTS)
        return await self.slow_db(call.in_language, playing.hint, call.key, call.user())

    async def play_computer(self, call: Call) -> bytes:
        user, body = call.user(), await call.body()
        games = [
            name for name, policy in POLICIES.items() if policy.levels or policy.lobby_computer
        ]
        game, words = body.get("game"), body.get("words", [])
        if game not in games or not isinstance(words, list) or set(map(type, words)) - {str}:
            names = "|".join(games)
            raise Refused(ApiWhy.BAD_REQUEST, shape=f'JSON: {{"game": "{names}", "words": ["…"]}}')
        self.limiter.spend(call.caller, limits.OPENINGS)
        return await self.db(
            call.in_language, playing.play_computer, game, words, user, _luck(body)
        )

    async def rematch(self, call: Call) -> bytes:
        user, body = call.user(), await call.body()
        self.limiter.spend(call.caller, limits.OPENINGS)
        luck, chat = _luck(body), await self.db(playing.group_of_rematch, call.key, user)
        member = await self._is_member(chat, user) if chat else None
        return await self.db(call.in_language, playing.rematch, call.key, user, luck, member)

    async def share(self, call: Call) -> bytes:
        user, prepare = call.user(), (await call.body()).get("prepared", True)
        if not isinstance(prepare, bool):
            raise Refused(ApiWhy.BAD_REQUEST, shape='JSON: {"prepared": true|false}')
        self.limiter.spend(call.caller, limits.OPENINGS)
        bot = self.connect()
        try:
            return encode(await self.sharing.share(bot, call.key, user, call.language, prepare))
        finally:
            await bot.request.shutdown()

    async def _is_member(self, chat: Chat, user: User) -> bool | None:
        """Too seldom asked to keep a connection to Telegram for."""
        bot = self.connect()
        try:
            return await Prefetcher(bot, self.db).is_member(chat, user.id)
        finally:
            await bot.request.shutdown()


def _luck(body: dict[str, Any]) -> str:
    """The caller's own is what lets them trust the shuffle, as a tap's id does in the chat."""
    luck = body.get("luck", secrets.token_hex(8))
    if not (isinstance(luck, str) and luck.isprintable()):
        raise Refused(ApiWhy.BAD_REQUEST, shape='JSON: {"luck": "…"}')
    return luck

"""The API's calls that play and read. docs/live-board-api.md describes each."""

from dataclasses import dataclass

from sse_starlette import EventSourceResponse
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from bot.games.live_board import LiveBoard
from bot.games.registry import FRONTENDS
from bot.miniapp import home, limits, playing, reading, rules, set_positions
from bot.miniapp.calls import HEADERS, Call
from bot.miniapp.hub import Hub
from bot.miniapp.page_json import page_json
from bot.miniapp.refusals import ApiWhy
from bot.miniapp.stats import own_stats
from bot.ui.text import language_of
from core.db.threads import Database
from core.refusals import Refused

KEPT_A_DAY = {"Cache-Control": "max-age=86400"}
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

    async def take_back(self, call: Call) -> bytes:
        self.limiter.spend(call.caller, limits.SLOW_REQUESTS)
        user, decision = call.user(), (await call.body()).get("decision")
        if type(decision) is not int:
            raise Refused(ApiWhy.BAD_REQUEST, shape='JSON: {"decision": 1}')
        await self.db(playing.take_back, call.key, user, decision)
        return await self.state(call)

    async def stats(self, call: Call) -> bytes:
        self.limiter.spend(call.caller, limits.SLOW_REQUESTS)
        return await self.db(call.in_language, own_stats, call.user().id)

    async def rules(self, call: Call) -> bytes:
        return await self.db(call.in_language, rules.guide, call.connection.path_params["game"])

    async def rules_picture(self, call: Call) -> ASGIApp:
        path = call.connection.path_params
        language = language_of(path["language"])
        drawn = await self.slow_db(rules.picture, path["game"], language, call.key)
        return Response(drawn, headers=HEADERS | KEPT_A_DAY, media_type="image/png")

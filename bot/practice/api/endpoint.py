"""`/bot<token>/<method>`: one call from its request to its answer, with any fault on the way."""

import asyncio
import json
from collections.abc import Coroutine
from typing import Any, TypeVar

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from bot.practice.api import methods
from bot.practice.api.params import Params, read
from bot.practice.chats import Call
from bot.practice.errors import ApiError
from bot.practice.faults import Fault
from bot.practice.world import World

T = TypeVar("T")
LONGEST_SILENCE = 120


class BotApi:
    def __init__(self, world: World) -> None:
        self.world = world

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            response = await self._respond(Request(scope, receive))
        except ClientDisconnect:
            return
        if response:
            await response(scope, receive, send)
        else:
            # ASGI cannot hang up, but a server must when an answer stops short.
            headers = [(b"content-length", b"1")]
            await send({"type": "http.response.start", "status": 200, "headers": headers})

    async def _respond(self, request: Request) -> Response | None:
        world = self.world
        method = methods.spelling(request.path_params["method"])
        params = Params({})
        fault: Fault | None = None
        error: ApiError | None = None
        try:
            params = await read(request)
            if method.startswith(("send", "edit")):
                await self._pause(world.faults.latency(params.chat_id))
            if world.faults.unreachable:
                self._unheard(method, params)
                return None
            if request.path_params["token"] != world.token:
                raise ApiError(401, "Unauthorized")
            fault = world.faults.strike(method, params.chat_id)
            if fault and fault.error:
                raise fault.error
            work = self._perform(method, params)
            result = await (while_connected(request, work) if method == "getUpdates" else work)
            if method == "getUpdates" and world.faults.unreachable:
                self._unheard(method, params)
                return None
        except ApiError as refusal:
            error = refusal
        status = error.status if error else 200
        self._record(method, params, status, error, fault.kind if fault else None)

        if fault and fault.kind == "time_out":
            await while_connected(request, self._pause(LONGEST_SILENCE))
        if fault and not fault.error:
            return None
        body = error.body() if error else {"ok": True, "result": result}
        return Response(json.dumps(body), status, media_type="application/json")

    async def _perform(self, method: str, params: Params) -> object:
        patience = self.world.limits.sit_out
        while True:
            try:
                return await methods.perform(self.world, method, params)
            except ApiError as refusal:
                wait = refusal.parameters.get("retry_after", 0)
                if not 0 < wait <= patience:
                    raise
                patience -= wait
                await self._pause(wait)

    async def _pause(self, seconds: float) -> None:
        if seconds:
            await self.world.closing.until(lambda: self.world.closed, seconds)

    def _unheard(self, method: str, params: Params) -> None:
        self.world.faults.struck["unreachable"] += 1
        self._record(method, params, 0, None, "unreachable")

    def _record(
        self, method: str, params: Params, status: int, error: ApiError | None, fault: str | None
    ) -> None:
        now, uploaded = self.world.now(), bool(params.uploads)
        words = error.description if error else None
        self.world.record(
            Call(method, params.chat_id, params.values, status, now, uploaded, words, fault)
        )


async def while_connected(request: Request, work: Coroutine[Any, Any, T]) -> T:
    """Wait for `work`, but give it up if the client goes away. The body must have been read."""
    task = asyncio.ensure_future(work)
    gone = asyncio.ensure_future(_disconnection(request))
    try:
        await asyncio.wait([task, gone], return_when=asyncio.FIRST_COMPLETED)
        if not task.done():
            raise ClientDisconnect
        return task.result()
    finally:
        task.cancel()
        gone.cancel()


async def _disconnection(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass

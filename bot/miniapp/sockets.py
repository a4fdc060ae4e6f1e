"""The page's WebSocket: states go down, and moves, confirmations and pings come up."""

import asyncio
import json
import time
from collections import Counter
from collections.abc import Coroutine, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from bot.miniapp import limits, login
from bot.miniapp.calls import Call, Callers, refusal_of
from bot.miniapp.hub import Hub
from bot.miniapp.refusals import ApiWhy
from bot.miniapp.state import encode
from bot.miniapp.streams import Stream
from core.refusals import Refused

PONG = encode({"pong": True})
LOGIN_SHAPE = 'JSON: {"login": "…"}'
MESSAGE_SHAPE = 'JSON: {"decision": 1, "move": "…"}, {"shown": 1}, {"ping": true}'


class Sockets:
    def __init__(self, hub: Hub, callers: Callers, limiter: limits.RateLimiter) -> None:
        self._hub, self._callers, self._limiter = hub, callers, limiter
        # Those that have yet to log in, by address.
        self._unknown: Counter[Hashable] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        socket = WebSocket(scope, receive, send)
        call = self._callers.identify(socket, None)
        with suppress(WebSocketDisconnect, OSError):
            await socket.accept()
            try:
                call = await self._log_in(socket, call.caller)
                self._limiter.spend(call.caller, limits.REQUESTS)
                async with self._hub.stream(call, login.VALID_SECONDS) as stream:
                    await _Session(socket, call, stream, self._hub, self._limiter).run()
            except WebSocketDisconnect:
                return
            except Exception as error:
                status, body = refusal_of(error, call.language)
                await socket.send_json({"status": status, **body})
            await socket.close()

    async def _log_in(self, socket: WebSocket, address: Hashable) -> Call:
        """By the first message, since a browser's socket has no header and addresses get logged."""
        if self._unknown[address] >= limits.UNKNOWN_SOCKETS_AN_ADDRESS:
            raise Refused(ApiWhy.TOO_FAST)
        if self._unknown.total() >= limits.UNKNOWN_SOCKETS:
            raise Refused(ApiWhy.UNAVAILABLE)
        self._unknown[address] += 1
        try:
            async with asyncio.timeout(limits.LOGIN_SECONDS):
                init_data = (await _receive(socket, limits.SOCKET_MESSAGE_BYTES)).get("login")
        except TimeoutError:
            init_data = None
        finally:
            self._unknown -= Counter([address])
        if not (isinstance(init_data, str) and init_data.isascii()):
            raise Refused(ApiWhy.BAD_REQUEST, shape=LOGIN_SHAPE)
        return self._callers.identify(socket, init_data and f"{login.SCHEME} {init_data}")


@dataclass(eq=False)
class _Session:
    socket: WebSocket
    call: Call
    stream: Stream
    hub: Hub
    limiter: limits.RateLimiter
    _tasks: set[asyncio.Task[None]] = field(default_factory=set)

    async def run(self) -> None:
        """Until the stream ends. Raises whatever else ends it."""
        both = self._start(self._write()), self._start(self._read())
        try:
            done, _ = await asyncio.wait(both, return_when=asyncio.FIRST_COMPLETED)
            await asyncio.gather(*done)
        finally:
            for task in both:
                task.cancel()
            # A move counts though its page was closed straight after it.
            await asyncio.gather(*self._tasks, return_exceptions=True)

    def _start(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _write(self) -> None:
        async for message in self.stream.messages():
            await self.socket.send_text(message.decode())

    async def _read(self) -> None:
        """Waits for no database, or a busy server would look like a dead connection."""
        while True:
            message = await _receive(self.socket, limits.BODY_BYTES)
            self.limiter.spend(self, limits.SOCKET_MESSAGES)
            self.stream.heard_at = time.monotonic()
            if "move" in message:
                self._start(self._move(message))
            elif type(version := message.get("shown")) is int:
                self.hub.confirm(self.call.key, self.stream, version)
            elif "ping" in message:
                self.stream.reply(PONG)
            else:
                raise Refused(ApiWhy.BAD_REQUEST, shape=MESSAGE_SHAPE)

    async def _move(self, message: dict[str, Any]) -> None:
        call, answer = self.call, {"answers": message.get("id"), "status": 200}
        reply = self.stream.reply_with_state
        try:
            self.limiter.spend(call.caller, limits.REQUESTS)
            await self.hub.move(call, message)
        except Exception as error:
            status, body = refusal_of(error, call.language)
            answer, reply = answer | {"status": status, **body}, self.stream.reply
        # The id is the caller's, and may be more than `encode` takes.
        reply(json.dumps(answer).encode())


async def _receive(socket: WebSocket, most_bytes: int) -> dict[str, Any]:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return limits.parse(message.get("bytes") or (message.get("text") or "").encode(), most_bytes)

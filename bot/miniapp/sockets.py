"""The page's WebSocket: states go down, and moves, confirmations and pings come up."""

import asyncio
import time
from collections import Counter
from collections.abc import Hashable
from contextlib import suppress
from functools import partial
from typing import Any

from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from bot.miniapp import limits, login
from bot.miniapp.calls import Call, Callers, refusal_of
from bot.miniapp.direct_socket import DirectSocket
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
                    await _Session(call, stream, self._hub, self._limiter).run(socket)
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
                first = limits.parse(await _receive(socket), limits.SOCKET_MESSAGE_BYTES)
            init_data = first.get("login")
        except TimeoutError:
            init_data = None
        finally:
            self._unknown -= Counter([address])
        if not (isinstance(init_data, str) and init_data.isascii()):
            raise Refused(ApiWhy.BAD_REQUEST, shape=LOGIN_SHAPE)
        return self._callers.identify(socket, init_data and f"{login.SCHEME} {init_data}")


class _Session:
    def __init__(self, call: Call, stream: Stream, hub: Hub, limiter: limits.RateLimiter) -> None:
        self._call, self._stream, self._hub, self._limiter = call, stream, hub, limiter
        self._direct = DirectSocket.of(call.connection.scope)
        self._loop = asyncio.get_running_loop()
        self._over: asyncio.Future[Exception | None] = self._loop.create_future()
        self._moves: set[asyncio.Task[None]] = set()

    async def run(self, socket: WebSocket) -> None:
        """Until the stream ends. Raises whatever else ends it."""
        self._direct.on_message, self._direct.on_writable = self._hear, self._write
        # Not at once, so that a move's answer can join its state.
        self._stream.on_news = partial(self._loop.call_soon, self._write)
        self._write()
        reading = asyncio.create_task(self._read(socket))
        try:
            if error := await self._over:
                raise error
        finally:
            reading.cancel()
            self._end(None)
            # A move counts though its page was closed straight after it.
            await asyncio.gather(*self._moves, return_exceptions=True)

    def _end(self, error: Exception | None) -> None:
        self._direct.on_message = self._direct.on_writable = None
        if not self._over.done():
            self._over.set_result(error)

    def _write(self) -> None:
        if self._stream.ended:
            self._end(None)
        elif self._direct.can_write and (messages := self._stream.take()):
            self._direct.write(messages)

    async def _read(self, socket: WebSocket) -> None:
        """What came straight after the login, and the page's leaving."""
        try:
            while not self._over.done():
                self._hear(await _receive(socket))
        except WebSocketDisconnect as left:
            self._end(left)

    def _hear(self, text: bytes) -> None:
        """Waits for no database, or a busy server would look like a dead connection."""
        try:
            message = limits.parse(text, limits.BODY_BYTES)
            self._limiter.spend(self, limits.SOCKET_MESSAGES)
            self._stream.heard_at = time.monotonic()
            # Nested deeply enough, an id could not be sent back.
            if "move" in message and not isinstance(message.get("id"), (list, dict)):
                self._moves.add(moving := self._loop.create_task(self._move(message)))
                moving.add_done_callback(self._moves.discard)
            elif type(version := message.get("shown")) is int:
                self._hub.confirm(self._stream, version)
            elif "ping" in message:
                self._stream.reply(PONG)
            else:
                raise Refused(ApiWhy.BAD_REQUEST, shape=MESSAGE_SHAPE)
        except Exception as error:
            self._end(error)

    async def _move(self, message: dict[str, Any]) -> None:
        call, answer = self._call, {"answers": message.get("id"), "status": 200}
        reply = self._stream.reply_with_state
        try:
            self._limiter.spend(call.caller, limits.REQUESTS)
            await self._hub.move(call, message)
        except Exception as error:
            status, body = refusal_of(error, call.language)
            answer, reply = answer | {"status": status, **body}, self._stream.reply
        reply(encode(answer))


async def _receive(socket: WebSocket) -> bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("bytes") or (message.get("text") or "").encode()

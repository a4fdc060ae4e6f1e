"""How much one caller may ask of one web process."""

import time
from collections.abc import Hashable
from typing import Any, NamedTuple

import orjson
from starlette.requests import Request

from bot.miniapp.login import LONGEST
from bot.miniapp.refusals import ApiWhy
from core.refusals import Refused

BODY_BYTES = 2048
# A socket's first message holds its login. The server reads no further into a longer one.
SOCKET_MESSAGE_BYTES = LONGEST + BODY_BYTES
# Sockets that have yet to log in.
LOGIN_SECONDS = 5
UNKNOWN_SOCKETS_AN_ADDRESS = 100
UNKNOWN_SOCKETS = 1000
STREAMS_A_USER = 8
# For watchers with no login, many of whom may share an address.
STREAMS_AN_ADDRESS = 100
STREAMS = 5000


class Rate(NamedTuple):
    at_once: int
    a_minute: int


REQUESTS = Rate(300, 1200)
# Of one socket, whose moves count as requests too.
SOCKET_MESSAGES = Rate(900, 3600)
# Hints, take-backs and histories, which take some thinking.
SLOW_REQUESTS = Rate(30, 60)
# Each can cost a chat a message.
OPENINGS = Rate(7, 7)
LOBBY_CHANGES = Rate(10, 10)


class RateLimiter:
    """A leaky bucket for each caller and rate."""

    def __init__(self) -> None:
        self._empty_at: dict[Hashable, float] = {}

    def spend(self, caller: Hashable, rate: Rate) -> None:
        now, cost = time.monotonic(), 60 / rate.a_minute
        empty_at = max(self._empty_at.get((caller, rate), now), now) + cost
        if empty_at - now > (rate.at_once + 0.5) * cost:
            raise Refused(ApiWhy.TOO_FAST)
        self._empty_at[caller, rate] = empty_at

    def forget_quiet_callers(self) -> None:
        now = time.monotonic()
        self._empty_at = {key: at for key, at in self._empty_at.items() if at > now}


async def read_body(request: Request) -> dict[str, Any]:
    """Counted as it comes, since a chunked body declares no length."""
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > BODY_BYTES:
            break
    return parse(body, BODY_BYTES)


def parse(body: bytes, most_bytes: int) -> dict[str, Any]:
    if len(body) > most_bytes:
        raise Refused(ApiWhy.TOO_LARGE, bytes=most_bytes)
    try:
        fields = orjson.loads(body or b"{}")
    except ValueError:
        fields = None
    if not isinstance(fields, dict):
        raise Refused(ApiWhy.BAD_REQUEST, shape="JSON: {…}")
    return fields

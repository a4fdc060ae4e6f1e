"""The connection to the Bot API."""

import asyncio
from typing import Any

import httpx
from telegram import Bot
from telegram.request import BaseRequest, HTTPXRequest

from bot import metrics

WANTED_UPDATES = ["message", "callback_query", "my_chat_member"]
BATCH = 100
# Enough for 30 sends a second and their taps' answers, while some chats hang.
CONNECTIONS = 128
READ_SECONDS = 10


class Connections(BaseRequest):
    """A stack of clients with one connection each.

    In httpcore's own pool, each call's work grows with the calls that wait, so a burst never ends.
    """

    __slots__ = ("_all", "_idle", "_room", "_tls")

    def __init__(self) -> None:
        self._all: list[HTTPXRequest] = []
        self._idle: list[HTTPXRequest] = []
        self._room = asyncio.Semaphore(CONNECTIONS)
        self._tls = httpx.create_ssl_context()

    @property
    def read_timeout(self) -> float:
        return READ_SECONDS

    async def initialize(self) -> None:
        """Clients are made as they are needed."""

    async def shutdown(self) -> None:
        self._idle.clear()
        while self._all:
            await self._all.pop().shutdown()

    async def do_request(self, *args: Any, **kwargs: Any) -> tuple[int, bytes]:
        async with self._room:
            client = self._idle.pop() if self._idle else self._another()
            try:
                status, body = await client.do_request(*args, **kwargs)
            finally:
                self._idle.append(client)
        metrics.RESPONSES.labels(status).inc()
        return status, body

    def _another(self) -> HTTPXRequest:
        client = HTTPXRequest(1, read_timeout=READ_SECONDS, httpx_kwargs={"verify": self._tls})
        self._all.append(client)
        return client


class Client(Bot):
    __slots__ = ()

    def __init__(self, token: str, api_url: str) -> None:
        super().__init__(
            token,
            base_url=f"{api_url}/bot",
            base_file_url=f"{api_url}/file/bot",
            request=Connections(),
            get_updates_request=Connections(),
        )

    async def raw_updates(self, offset: int | None, wait: int) -> list[Any]:
        """Unparsed, because one update that the library cannot read would block all later ones."""
        asked = {
            "offset": offset,
            "limit": BATCH,
            "timeout": wait,
            "allowed_updates": WANTED_UPDATES,
        }
        updates = await self._post("getUpdates", asked, read_timeout=wait + 5)
        return updates if isinstance(updates, list) else []

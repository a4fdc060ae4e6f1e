"""The connection to the Bot API."""

from typing import Any

import httpx
from telegram import Bot
from telegram.request import HTTPXRequest

from bot import metrics

WANTED_UPDATES = ["message", "callback_query", "my_chat_member"]
BATCH = 100
# Enough for 30 sends a second and their taps' answers, while some chats hang.
CONNECTIONS = 128
# For each call, httpcore's work grows with the square of the connections kept open.
LIMITS = httpx.Limits(max_connections=CONNECTIONS, max_keepalive_connections=24)


class CountedRequest(HTTPXRequest):
    __slots__ = ()

    async def do_request(self, *args: Any, **kwargs: Any) -> tuple[int, bytes]:
        status, body = await super().do_request(*args, **kwargs)
        metrics.RESPONSES.labels(status).inc()
        return status, body


class Client(Bot):
    __slots__ = ()

    def __init__(self, token: str, api_url: str) -> None:
        super().__init__(
            token,
            base_url=f"{api_url}/bot",
            base_file_url=f"{api_url}/file/bot",
            request=CountedRequest(
                read_timeout=10, pool_timeout=10, httpx_kwargs={"limits": LIMITS}
            ),
            get_updates_request=CountedRequest(1),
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

"""The bot's calls to the Bot API."""

from typing import Any

from telegram import Bot

from bot.connections import Connections

WANTED_UPDATES = ["message", "callback_query", "my_chat_member"]
BATCH = 100


class Client(Bot):
    __slots__ = ()

    def __init__(self, token: str, api_url: str) -> None:
        super().__init__(
            token,
            base_url=f"{api_url}/bot",
            base_file_url=f"{api_url}/file/bot",
            request=Connections(api_url),
            get_updates_request=Connections(api_url),
        )

    async def raw_call(self, method: str, asked: dict[str, Any]) -> Any:
        """Unparsed, because making objects of a message takes longer than sending it."""
        return await self._post(method, asked)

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

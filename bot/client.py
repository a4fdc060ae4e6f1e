"""The bot's calls to the Bot API."""

import json
from dataclasses import dataclass
from typing import Any, cast

from telegram import Bot
from telegram.error import EndPointNotFound, InvalidToken
from telegram.request import BaseRequest, RequestData

from bot.connections import Connections

WANTED_UPDATES = ["message", "callback_query", "inline_query", "my_chat_member"]
BATCH = 100


@dataclass
class _Call:
    """In place of the library's `RequestData`, for parameters that are plain JSON already."""

    parameters: dict[str, Any]
    # By the name that it is attached under: a file's own name, its content and its type.
    multipart_data: dict[str, tuple[str, bytes, str]]

    @property
    def contains_files(self) -> bool:
        return bool(self.multipart_data)

    @property
    def json_parameters(self) -> dict[str, str]:
        asked = self.parameters.items()
        return {name: each if isinstance(each, str) else json.dumps(each) for name, each in asked}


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

    async def raw_call(
        self, method: str, asked: dict[str, Any], **files: tuple[str, bytes, str]
    ) -> Any:
        """Plain JSON both ways, because making objects of a message takes longer than sending."""
        try:
            return await self._call(self.request, method, asked, files)
        except InvalidToken as error:
            # The library cannot tell a revoked token from a method that the server lacks.
            if "Ephemeral" in method:
                raise EndPointNotFound(f"Endpoint '{method}' not found in Bot API") from error
            raise

    async def raw_updates(self, offset: int | None, wait: int) -> list[Any]:
        """Unparsed, because one update that the library cannot read would block all later ones."""
        asked = {
            "offset": offset,
            "limit": BATCH,
            "timeout": wait,
            "allowed_updates": WANTED_UPDATES,
        }
        updates = await self._call(self._request[0], "getUpdates", asked, {}, wait + 5)
        return updates if isinstance(updates, list) else []

    async def _call(
        self,
        via: BaseRequest,
        method: str,
        asked: dict[str, Any],
        files: dict[str, tuple[str, bytes, str]],
        wait: float | None = None,
    ) -> Any:
        call = _Call({name: value for name, value in asked.items() if value is not None}, files)
        return await via.post(f"{self.base_url}/{method}", cast(RequestData, call), wait)

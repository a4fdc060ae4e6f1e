"""Each shared picture is uploaded once, then sent by its file id."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

from bot.delivery.parcel import Parcel
from bot.models import Upload

# How long to wait for another chat's upload of the same picture, which may hang.
PATIENCE = 1.0


class Uploads:
    def __init__(self, bot_id: int) -> None:
        self._bot_id = bot_id
        self._file_ids: dict[str, str] = {}
        self._under_way: dict[str, asyncio.Event] = {}

    def load(self) -> None:
        known = Upload.objects.filter(bot_id=self._bot_id)
        self._file_ids = dict(known.values_list("picture", "file_id"))

    def file_id(self, picture: str) -> str | None:
        return self._file_ids.get(picture)

    def forget(self, picture: str) -> None:
        self._file_ids.pop(picture, None)

    def remember(self, picture: str, file_id: str) -> None:
        self._file_ids[picture] = file_id
        Upload.objects.update_or_create(
            bot_id=self._bot_id, picture=picture, defaults={"file_id": file_id}
        )

    @asynccontextmanager
    async def once(self, parcel: Parcel) -> AsyncIterator[Parcel]:
        """The parcel, with a file id in place of its bytes if another has just uploaded them."""
        picture = parcel.share_as
        if other := self._under_way.get(picture):
            with suppress(TimeoutError):
                await asyncio.wait_for(other.wait(), PATIENCE)
        if file_id := self.file_id(picture):
            yield replace(parcel, photo=file_id)
        elif not picture or picture in self._under_way:
            yield parcel
        else:
            self._under_way[picture] = asyncio.Event()
            try:
                yield parcel
            finally:
                self._under_way.pop(picture).set()

"""A shared picture is uploaded once, then sent by its file id."""

import asyncio
import time
from dataclasses import replace

from bot.delivery.message import OutgoingMessage, Receipt
from bot.models import Upload

# How long the first upload of a picture is waited for. Its chat may hang.
UPLOAD_WAIT_SECONDS = 1


class Uploads:
    def __init__(self, bot_id: int) -> None:
        self._bot_id = bot_id
        self._file_ids: dict[str, str] = {}
        self._awaited_until: dict[str, float] = {}

    def load(self) -> None:
        known = Upload.objects.filter(bot_id=self._bot_id)
        self._file_ids = dict(known.values_list("picture", "file_id"))

    def file_id(self, picture: str) -> str | None:
        return self._file_ids.get(picture)

    def forget(self, picture: str) -> None:
        self._file_ids.pop(picture, None)

    def remember(self, picture: str, receipt: Receipt) -> None:
        self._file_ids[picture] = receipt.file_id
        Upload.objects.update_or_create(
            bot_id=self._bot_id, picture=picture, defaults={"file_id": receipt.file_id}
        )

    def comes_second(self, outgoing: OutgoingMessage) -> bool:
        """Whether an upload of its picture has been begun already. If not, this is the one."""
        if not (outgoing.share_as and isinstance(outgoing.photo, bytes)):
            return False
        begun = outgoing.share_as in self._awaited_until
        self._awaited_until.setdefault(outgoing.share_as, time.monotonic() + UPLOAD_WAIT_SECONDS)
        return begun

    async def wait_for(self, picture: str) -> None:
        until = self._awaited_until[picture]
        while time.monotonic() < until and not self.file_id(picture):  # noqa: ASYNC110 (a thread's)
            await asyncio.sleep(0.02)

    def with_file_id(self, outgoing: OutgoingMessage) -> OutgoingMessage:
        """With a file id in place of its bytes, if there is one by now."""
        file_id = self.file_id(outgoing.share_as)
        return replace(outgoing, photo=file_id) if file_id and outgoing.photo else outgoing

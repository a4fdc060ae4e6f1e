"""A shared picture is uploaded once, then sent by its file id."""

from dataclasses import replace

from bot.delivery.parcel import Parcel, Receipt
from bot.models import Upload


class Uploads:
    def __init__(self, bot_id: int) -> None:
        self._bot_id = bot_id
        self._file_ids: dict[str, str] = {}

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

    def lighten(self, parcel: Parcel) -> Parcel:
        """With a file id in place of its bytes, if there is one by now.

        It never waits for another chat's upload of the same picture, which may hang.
        """
        file_id = self.file_id(parcel.share_as)
        return replace(parcel, photo=file_id) if file_id and parcel.photo else parcel

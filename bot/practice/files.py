"""Uploaded photos and documents, kept within a bound."""

import io
import secrets
import zlib
from collections import OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal
from weakref import WeakValueDictionary

from PIL import Image

from bot.practice.errors import ApiError, bad_request

Kind = Literal["photo", "document"]
MEGABYTE = 1024 * 1024


@dataclass(frozen=True)
class Upload:
    name: str
    content: bytes = field(repr=False)


@dataclass(frozen=True)
class File:
    id: str
    kind: Kind
    name: str = ""
    size: int = 0
    width: int = 0
    height: int = 0
    content: bytes = field(default=b"", repr=False)


class Files:
    """A file lives while a message shows it, or while it is among the last sent."""

    def __init__(self, token: str, *, keep_photos: bool, spare_bytes: int) -> None:
        self._token = token
        self._keep_photos = keep_photos
        self._spare_bytes = spare_bytes
        self._alive: WeakValueDictionary[str, File] = WeakValueDictionary()
        self._recent: OrderedDict[str, File] = OrderedDict()
        self._recent_bytes = 0

    def __iter__(self) -> Iterator[File]:
        return iter(list(self._alive.values()))

    def get(self, file_id: str) -> File | None:
        return self._alive.get(file_id)

    def receive(self, kind: Kind, source: Upload | str) -> File:
        """The file that a call uploads or names. It is not remembered until `keep`."""
        if isinstance(source, str):
            return self._reuse(kind, source)
        size = len(source.content)
        if not size:
            raise bad_request("file must be non-empty")
        if size > 50 * MEGABYTE:
            raise ApiError(413, "Request Entity Too Large")
        file_id = self._signed(f"{kind}-{secrets.token_hex(8)}")
        if kind == "document":
            return File(file_id, kind, source.name, size, content=source.content)
        width, height = _measure(source.content)
        content = source.content if self._keep_photos else b""
        return File(file_id, kind, source.name, size, width, height, content)

    def keep(self, file: File) -> None:
        if not file.content:
            return
        self._alive[file.id] = file
        if self._recent.pop(file.id, None) is None:
            self._recent_bytes += file.size
        self._recent[file.id] = file
        while self._recent_bytes > self._spare_bytes:
            self._recent_bytes -= self._recent.popitem(last=False)[1].size

    def _reuse(self, kind: Kind, file_id: str) -> File:
        file = self._alive.get(file_id)
        if file and file.kind == kind:
            return file
        # With no bytes to lose, the signature alone proves an id, so it stays good for ever.
        bare = kind == "photo" and not self._keep_photos and file_id.startswith(kind)
        if bare and file_id == self._signed(file_id.rpartition("-")[0]):
            return File(file_id, kind)
        raise bad_request("wrong file identifier/HTTP URL specified")

    def _signed(self, stem: str) -> str:
        return f"{stem}-{zlib.crc32((self._token + stem).encode()):08x}"


def _measure(content: bytes) -> tuple[int, int]:
    if len(content) > 10 * MEGABYTE:
        raise bad_request(f"file of size {len(content)} bytes is too big for a photo")
    try:
        # Opening reads the header alone.
        width, height = Image.open(io.BytesIO(content), formats=["PNG", "JPEG", "GIF"]).size
    except (OSError, Image.DecompressionBombError):
        raise bad_request("IMAGE_PROCESS_FAILED") from None
    if width + height > 10_000 or max(width, height) > 20 * min(width, height):
        raise bad_request("PHOTO_INVALID_DIMENSIONS")
    return width, height

"""A PNG file from strips of rows that were packed apart, so that a strip can serve again."""

import zlib
from collections.abc import Sequence
from struct import pack
from typing import NamedTuple

from isal import isal_zlib
from PIL import Image

# ISA-L packs these pictures as well as zlib's quick levels, in an eighth of the time.
QUICK = 1
LEVELS = (QUICK, 6, 9)

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
# Eight bits a pixel, from a palette, not interlaced.
_FORMAT = bytes([8, 3, 0, 0, 0])
_ZLIB_HEADER, _LAST_BLOCK = b"\x78\x01", b"\x03\x00"
_ADLER_BASE = 65521


class Strip(NamedTuple):
    deflated: bytes
    rows: int
    adler: int


def packed(rows: Image.Image, level: int) -> Strip:
    """The first column must be zero: it is each row's filter, which is none."""
    raw = rows.tobytes()
    packer = (isal_zlib if level == QUICK else zlib).compressobj(level, wbits=-zlib.MAX_WBITS)
    # After a full flush, the blocks of another packer can follow.
    deflated = packer.compress(raw) + packer.flush(zlib.Z_FULL_FLUSH)
    return Strip(deflated, rows.height, isal_zlib.adler32(raw))


def png_file(width: int, palette: bytes, strips: Sequence[Strip]) -> bytes:
    blocks = (strip.deflated for strip in strips)
    chunks = (
        b"IHDR" + pack(">II", width, sum(strip.rows for strip in strips)) + _FORMAT,
        b"PLTE" + palette,
        b"".join([b"IDAT", _ZLIB_HEADER, *blocks, _LAST_BLOCK, _adler_of_all(width, strips)]),
        b"IEND",
    )
    parts = [_SIGNATURE]
    for chunk in chunks:
        parts += pack(">I", len(chunk) - 4), chunk, pack(">I", isal_zlib.crc32(chunk))
    return b"".join(parts)


def _adler_of_all(width: int, strips: Sequence[Strip]) -> bytes:
    """As zlib's `adler32_combine`, which Python does not offer."""
    high, low = 0, 1
    for strip in strips:
        high += (strip.adler >> 16) + strip.rows * (width + 1) * (low - 1)
        low += (strip.adler & 0xFFFF) - 1
    return pack(">HH", high % _ADLER_BASE, low % _ADLER_BASE)

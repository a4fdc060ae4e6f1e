"""A palette image as a PNG file."""

from io import BytesIO
from struct import pack

from isal import isal_zlib
from PIL import Image
from PIL.PngImagePlugin import putchunk

# Telegram throttles uploads from this size.
TOO_MANY_BYTES = 100_000
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
# Eight bits a pixel, from a palette, not interlaced.
_FORMAT = bytes([8, 3, 0, 0, 0])


def encoded(image: Image.Image) -> bytes:
    file = _quickly(image)
    for level in (6, 9):
        if len(file) >= TOO_MANY_BYTES:
            file = _tightly(image, level)
    return file


def _quickly(image: Image.Image) -> bytes:
    """ISA-L packs these pictures as well as Pillow's quick levels, in an eighth of the time."""
    # Each row starts with the number of its filter, and a crop fills the margin with zeros: none.
    rows = image.crop((-1, 0, *image.size)).tobytes()
    out = BytesIO()
    out.write(_SIGNATURE)
    putchunk(out, b"IHDR", pack(">II", *image.size), _FORMAT)
    putchunk(out, b"PLTE", bytes(image.getpalette() or ()))
    putchunk(out, b"IDAT", isal_zlib.compress(rows, 2))
    putchunk(out, b"IEND")
    return out.getvalue()


def _tightly(image: Image.Image, level: int) -> bytes:
    out = BytesIO()
    image.save(out, "PNG", compress_level=level)
    return out.getvalue()

"""Quick pictures: small drawings are made once, put on the palette, and then only pasted."""

import zlib
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache
from io import BytesIO
from struct import pack
from typing import NamedTuple, TypeVarTuple

from isal import isal_zlib
from PIL import Image
from PIL.PngImagePlugin import putchunk

from core.pictures.lettering import lettering
from core.pictures.palette import SLATE, Colour, indexed, ramp
from core.pictures.pen import CENTRE, Pen, Point

Details = TypeVarTuple("Details")
# A stamp reaches no further than this from its centre.
REACH = 90
_INKED = [0] * 2 + [255] * 254

# Telegram throttles uploads from this size.
TOO_MANY_BYTES = 100_000
# Rows are packed so many at a time, since copies of a whole picture cost more than its packing.
_STRIP = 240
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
# Eight bits a pixel, from a palette, not interlaced.
_FORMAT = bytes([8, 3, 0, 0, 0])


class Stamp(NamedTuple):
    image: Image.Image
    mask: Image.Image
    left: int
    top: int


class Canvas:
    """A private copy of a background. Whatever is pasted on it is shared and never changed."""

    def __init__(self, background: Image.Image) -> None:
        self.image = background.copy()

    def stamp(
        self,
        centre: Point,
        draw: Callable[[Pen, *Details], None],
        *details: *Details,
        ground: Colour = SLATE,
    ) -> None:
        """Pastes what `draw` draws, its edges smoothed towards `ground`."""
        self._paste(_stamp(draw, details, ground), centre)

    def write(
        self,
        text: str,
        at: Point,
        size: int,
        colour: Colour,
        ground: Colour,
        width: int | None = None,
        align: float = CENTRE,
    ) -> None:
        self._paste(_words(text, size, colour, ground, width, align), at)

    def block(self, box: tuple[int, int, int, int], colour: Colour) -> None:
        self.image.paste(ramp(colour, colour)[0], box)

    def png(self, *bands: range) -> bytes:
        return encoded(self.image, bands)

    def _paste(self, stamp: Stamp, at: Point) -> None:
        corner = round(at[0]) + stamp.left, round(at[1]) + stamp.top
        self.image.paste(stamp.image, corner, stamp.mask)


def png(pen: Pen) -> bytes:
    return encoded(indexed(pen.image))


@lru_cache(maxsize=640)
def _stamp(draw: Callable[..., None], details: tuple[Hashable, ...], ground: Colour) -> Stamp:
    # Not quite clear, or Pillow would leave the ground out of the edges' colour.
    image = Image.new("RGBA", (2 * REACH, 2 * REACH), (*ground, 1))
    draw(Pen(image, (REACH, REACH)), *details)
    mask = image.getchannel("A").point(_INKED, "1")
    box = mask.getbbox() or (0, 0, 1, 1)
    return Stamp(indexed(image.crop(box)), mask.crop(box), box[0] - REACH, box[1] - REACH)


@lru_cache(maxsize=256)
def _words(
    text: str, size: int, colour: Colour, ground: Colour, width: int | None, align: float
) -> Stamp:
    shape, top, packed = _lettered(text, size, width)
    coverage = isal_zlib.decompress(packed)
    image = Image.frombytes("P", shape, coverage.translate(ramp(ground, colour)))
    mask = Image.frombytes("L", shape, coverage).point(_INKED, "1")
    return Stamp(image, mask, -round(shape[0] * align), top)


@lru_cache(maxsize=4096)
def _lettered(text: str, size: int, width: int | None) -> tuple[tuple[int, int], int, bytes]:
    """Packed, so that the names at a thousand tables take a few megabytes."""
    mask, top = lettering(text, size, width)
    return mask.size, top, isal_zlib.compress(mask.tobytes(), 1)


def encoded(image: Image.Image, bands: Sequence[range] = ()) -> bytes:
    """With `bands`, the picture is made of those rows, in that order."""
    bands = bands or [range(image.height)]
    # ISA-L packs these pictures as well as zlib's quick levels, in an eighth of the time.
    for library, level in ((isal_zlib, 1), (zlib, 6), (zlib, 9)):
        packer = library.compressobj(level)
        packed = b"".join([*map(packer.compress, _strips(image, bands)), packer.flush()])
        out = BytesIO()
        out.write(_SIGNATURE)
        putchunk(out, b"IHDR", pack(">II", image.width, sum(map(len, bands))), _FORMAT)
        putchunk(out, b"PLTE", bytes(image.getpalette() or ()))
        putchunk(out, b"IDAT", packed)
        putchunk(out, b"IEND")
        if out.tell() < TOO_MANY_BYTES:
            break
    return out.getvalue()


def _strips(image: Image.Image, bands: Sequence[range]) -> Iterator[bytes]:
    # Each row starts with the number of its filter, and a crop fills the margin with zeros: none.
    for band in bands:
        for top in band[::_STRIP]:
            yield image.crop((-1, top, image.width, min(top + _STRIP, band.stop))).tobytes()

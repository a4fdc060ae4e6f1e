"""Quick pictures: small drawings are made once, put on the palette, and then only pasted.

A picture is made in strips, and a strip that was packed lately is not even pasted again.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count, pairwise
from typing import Any, NamedTuple, TypeVarTuple
from weakref import ref

from isal import isal_zlib
from PIL import Image

from core.pictures.encoding import LEVELS, Strip, packed, png_file
from core.pictures.lettering import lettering
from core.pictures.palette import SLATE, Colour, indexed, ramp
from core.pictures.pen import CENTRE, Pen, Point

Details = TypeVarTuple("Details")
# A stamp reaches no further than this from its centre.
REACH = 90
_INKED = bytes([0] * 2 + [255] * 254)

# Telegram throttles uploads from this size.
TOO_MANY_BYTES = 100_000
_STRIP_HEIGHT = 120
_serials = count()


class Stamp(NamedTuple):
    image: Image.Image
    mask: Image.Image | None
    left: int
    top: int


class _Mark(NamedTuple):
    """A stamp by what makes it, and its place."""

    make: Callable[..., Stamp]
    details: tuple[Any, ...]
    x: int
    y: int


@dataclass(frozen=True)
class _Background:
    """Stands for an image in the cache of strips, without keeping it alive."""

    serial: int
    palette: bytes = field(compare=False)
    image: ref[Image.Image] = field(compare=False)


class Canvas:
    """What is to go on a background, which is shared and must never change."""

    def __init__(self, background: Image.Image, cuts: Sequence[int] = ()) -> None:
        """`cuts` are the rows at which strips begin: best between parts that change apart."""
        self._image = background
        self._cuts = cuts or range(0, background.height, _STRIP_HEIGHT)
        # Each with its first row, and the row after its last.
        self._marks: list[tuple[int, int, _Mark]] = []

    def stamp(
        self,
        centre: Point,
        draw: Callable[[Pen, *Details], None],
        *details: *Details,
        ground: Colour = SLATE,
    ) -> None:
        """Pastes what `draw` draws, its edges smoothed towards `ground`."""
        stamp = _stamp(draw, details, ground)
        self._add(_stamp, (draw, details, ground), centre, stamp.top, stamp.image.height)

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
        (_, height), top, _ = _lettered(text, size, width)
        self._add(_words, (text, size, colour, ground, width, align), at, top, height)

    def block(self, box: tuple[int, int, int, int], colour: Colour) -> None:
        left, top, right, bottom = box
        self._add(_block, ((right - left, bottom - top), colour), (left, top), 0, bottom - top)

    def png(self, *bands: range) -> bytes:
        """With `bands`, the picture is made of those rows, in that order."""
        image, strips = self._image, []
        if "background" not in image.info:
            palette = bytes(image.getpalette() or ())
            image.info["background"] = _Background(next(_serials), palette, ref(image))
        background = image.info["background"]
        for band in bands or [range(image.height)]:
            cuts = (cut for cut in self._cuts if band.start < cut < band.stop)
            for top, bottom in pairwise((band.start, *cuts, band.stop)):
                marks = [mark for first, end, mark in self._marks if first < bottom and end > top]
                strips.append((top, bottom, tuple(marks)))
        for level in LEVELS:
            made = [_strip(background, *strip, level) for strip in strips]
            file = png_file(image.width, background.palette, made)
            if len(file) < TOO_MANY_BYTES:
                break
        return file

    def _add(
        self, make: Callable[..., Stamp], details: tuple[Any, ...], at: Point, top: int, height: int
    ) -> None:
        x, y = round(at[0]), round(at[1])
        self._marks.append((y + top, y + top + height, _Mark(make, details, x, y)))


def png(pen: Pen) -> bytes:
    return Canvas(indexed(pen.image)).png()


@lru_cache(maxsize=1024)
def _strip(
    background: _Background, top: int, bottom: int, marks: tuple[_Mark, ...], level: int
) -> Strip:
    image = background.image()
    assert image, "its canvas holds it"
    rows = image.crop((-1, top, image.width, bottom))
    for make, details, x, y in marks:
        stamp = make(*details)
        rows.paste(stamp.image, (1 + x + stamp.left, y + stamp.top - top), stamp.mask)
    rows.paste(0, (0, 0, 1, rows.height))
    return packed(rows, level)


def _block(size: tuple[int, int], colour: Colour) -> Stamp:
    return Stamp(Image.new("P", size, ramp(colour, colour)[0]), None, 0, 0)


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
    shape, top, deflated = _lettered(text, size, width)
    coverage = isal_zlib.decompress(deflated)
    image = Image.frombytes("P", shape, coverage.translate(ramp(ground, colour)))
    mask = Image.frombytes("1", shape, coverage.translate(_INKED), "raw", "1;8")
    return Stamp(image, mask, -round(shape[0] * align), top)


@lru_cache(maxsize=4096)
def _lettered(text: str, size: int, width: int | None) -> tuple[tuple[int, int], int, bytes]:
    """Packed, so that the names at a thousand tables take a few megabytes."""
    mask, top = lettering(text, size, width)
    return mask.size, top, isal_zlib.compress(mask.tobytes(), 1)

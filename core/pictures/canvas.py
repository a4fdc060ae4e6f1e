"""Quick pictures: small drawings are made once, put on the palette, and then only pasted."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from io import BytesIO
from typing import NamedTuple, TypeVarTuple

from PIL import Image

from core.pictures.lettering import lettering
from core.pictures.palette import SLATE, Colour, indexed, ramp
from core.pictures.pen import CENTRE, Pen, Point

Details = TypeVarTuple("Details")
# A stamp reaches no further than this from its centre.
REACH = 90
# Telegram throttles uploads from this size.
TOO_MANY_BYTES = 100_000
_INKED = [0] * 2 + [255] * 254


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

    def png(self) -> bytes:
        # Level 3 is three times as fast as level 6, and enough for all but a crowded board.
        return _encoded(self.image, (3, 6, 9))

    def _paste(self, stamp: Stamp, at: Point) -> None:
        corner = round(at[0]) + stamp.left, round(at[1]) + stamp.top
        self.image.paste(stamp.image, corner, stamp.mask)


def png(pen: Pen) -> bytes:
    """For a picture that is drawn seldom, and so may take its time."""
    return _encoded(indexed(pen.image), (6, 9))


def _encoded(image: Image.Image, levels: tuple[int, ...]) -> bytes:
    for level in levels:
        out = BytesIO()
        image.save(out, "PNG", compress_level=level)
        if out.tell() < TOO_MANY_BYTES:
            break
    return out.getvalue()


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
    mask, top = lettering(text, size, width)
    image = Image.frombytes("P", mask.size, mask.tobytes().translate(ramp(ground, colour)))
    return Stamp(image, mask.point(_INKED, "1"), -round(mask.width * align), top)

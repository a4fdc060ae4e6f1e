"""Quick pictures: small drawings are made once, put on the palette, and then only pasted."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import NamedTuple, TypeVarTuple

from PIL import Image

from core.pictures.drawing.encoding import encoded
from core.pictures.drawing.lettering import lettering
from core.pictures.drawing.palette import SLATE, Colour, indexed, ramp
from core.pictures.drawing.pen import CENTRE, Pen, Point

Details = TypeVarTuple("Details")
# A stamp reaches no further than this from its centre.
REACH = 90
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
        return encoded(self.image)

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
    mask, top = lettering(text, size, width)
    image = Image.frombytes("P", mask.size, mask.tobytes().translate(ramp(ground, colour)))
    return Stamp(image, mask.point(_INKED, "1"), -round(mask.width * align), top)

"""The backdrop that the bowl, the covers and the guides share."""

from core.pictures.palette import BRASS, DUSK, GOLD, NIGHT, Colour
from core.pictures.pen import Pen, polar

WAVE = 60


def wave(pen: Pen, radius: float, colour: Colour, ground: Colour) -> None:
    """One scale of the seigaiha pattern."""
    for ring in range(3):
        outer = radius * (1 - 0.3 * ring)
        pen.disc(0, 0, outer, colour)
        pen.disc(0, 0, outer - radius * 0.11, ground)


def waves(pen: Pen) -> None:
    """Covers the whole picture."""
    tile = Pen.on((2 * WAVE, WAVE), NIGHT)
    for row in range(5):
        for x in (0, 2 * WAVE) if row % 2 else (WAVE,):
            wave(tile.at(x, row * WAVE / 2), WAVE, DUSK, NIGHT)
    for top in range(0, pen.image.height, WAVE):
        for left in range(0, pen.image.width, 2 * WAVE):
            pen.image.paste(tile.image, (left, top))


def rays(pen: Pen, colour: Colour) -> None:
    for angle in range(0, 360, 20):
        pen.shape([(0, 0), polar(1200, angle - 4.5), polar(1200, angle + 4.5)], colour)


def border(pen: Pen) -> None:
    width, height = pen.image.size
    for x in (15, width - 15):
        pen.block(x, height / 2, 4, height - 26, BRASS)
    for y in (15, height - 15):
        pen.block(width / 2, y, width - 26, 4, BRASS)


def banner(pen: Pen, text: str, fill: Colour, colour: Colour, width: int = 640) -> None:
    for inset, shade in ((0, GOLD), (5, fill)):
        x, y = width / 2 - inset * 1.2, 56 - inset
        right = [(x - y * 0.6, -y), (x, 0), (x - y * 0.6, y)]
        pen.shape(right + [(-x, -y) for x, y in right], shade)
    pen.text(text, 0, -2, 68, colour, width - 90)


def page(title: str, height: int) -> Pen:
    pen = Pen.on((1080, height), NIGHT)
    border(pen)
    pen.text(title, 540, 72, 56, GOLD, 960)
    return pen

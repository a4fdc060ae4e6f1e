"""The colours of every picture, and the one palette that holds them and their blends."""

from collections.abc import Iterator
from functools import cache
from math import dist
from typing import NamedTuple

from PIL import Image

Colour = tuple[int, int, int]

INK = (12, 14, 24)
NIGHT = (22, 28, 50)
DUSK = (38, 47, 78)
MIST = (164, 176, 204)
IVORY = (253, 248, 234)
BONE = (214, 202, 176)
GOLD = (244, 200, 96)
BRASS = (160, 122, 52)
RED = (214, 36, 48)
SLATE = (116, 142, 152)
SLATE_DARK = (105, 130, 142)
STONE = (74, 96, 114)
PLUM = (112, 100, 156)
ROSE = (156, 112, 140)
PETAL = (244, 200, 220)
CELADON = (160, 204, 192)
CELADON_DARK = (124, 174, 168)
MINT = (176, 248, 228)
COBALT = (40, 72, 140)


class Tones(NamedTuple):
    """A colour in the shades that its different grounds need."""

    fill: Colour
    on_fill: Colour
    on_light: Colour
    on_dark: Colour


GREENS = Tones((28, 132, 68), IVORY, (28, 132, 68), (96, 214, 120))
REDS = Tones(RED, IVORY, RED, (255, 112, 84))
BROWNS = Tones((122, 74, 42), IVORY, (122, 74, 42), (208, 152, 108))
YELLOWS = Tones((250, 212, 48), INK, (176, 132, 8), (250, 212, 48))
BLUES = Tones((28, 108, 212), IVORY, (28, 108, 212), (96, 184, 255))
GAIN = GREENS.on_dark
LOSS = REDS.on_dark
# Steps from one colour to the next along an edge. More would only make the files bigger.
STEPS = 4


def blend(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


def _neighbours() -> Iterator[tuple[Colour, Colour]]:
    """Colours that meet at an edge, the commonest first."""
    yield from ((NIGHT, other) for other in (IVORY, GOLD, MIST, DUSK, BRASS))
    yield from ((INK, other) for other in (IVORY, GOLD, SLATE, MINT, MIST, RED))
    for tones in (GREENS, REDS, BROWNS, YELLOWS, BLUES):
        yield from ((tones.fill, other) for other in (tones.on_fill, NIGHT, SLATE))
        yield from ((tones.on_light, IVORY), (tones.on_dark, INK))
    yield from ((SLATE, other) for other in (IVORY, GOLD, STONE))
    yield from ((STONE, MIST), (ROSE, PETAL), (PLUM, PETAL), (COBALT, IVORY), (RED, GOLD))
    yield from ((CELADON, other) for other in (INK, IVORY, CELADON_DARK))
    yield from ((COBALT, GOLD), (COBALT, INK), (DUSK, GOLD), (DUSK, IVORY), (BRASS, GOLD))
    yield from ((GOLD, IVORY), (BONE, IVORY), (BONE, INK), (SLATE_DARK, INK), (GOLD, CELADON_DARK))


@cache
def _palette() -> Image.Image:
    colours = list(dict.fromkeys(colour for pair in _neighbours() for colour in pair))
    for one, other in _neighbours():
        for step in range(1, STEPS):
            between = blend(one, other, step / STEPS)
            if all(dist(between, colour) > 12 for colour in colours):
                colours.append(between)
    holder = Image.new("P", (1, 1))
    holder.putpalette([channel for colour in colours for channel in colour])
    return holder


def indexed(image: Image.Image) -> Image.Image:
    return image.convert("RGB").quantize(palette=_palette(), dither=Image.Dither.NONE)


@cache
def ramp(ground: Colour, colour: Colour) -> bytes:
    """The palette index for each of the 256 coverages of a colour over a ground."""
    strip = Image.new("RGB", (256, 1))
    strip.putdata([blend(ground, colour, round(c * STEPS / 255) / STEPS) for c in range(256)])
    return indexed(strip).tobytes()

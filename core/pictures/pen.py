"""Smooth shapes, sprites and text in full colour: slow, so done once and kept."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import atan2, ceil, cos, degrees, dist, floor, radians, sin
from pathlib import Path
from typing import Self

from PIL import Image, ImageDraw

from core.pictures.lettering import lettering
from core.pictures.palette import STEPS, Colour

Point = tuple[float, float]
# Where a text's x is: at its left end, its middle or its right end.
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
OVERSAMPLING = 4
COVERAGE = bytes(round(round(value * STEPS / 255) * 255 / STEPS) for value in range(256))


def polar(radius: float, angle: float) -> Point:
    """Angles are in degrees, clockwise from the right."""
    return radius * cos(radians(angle)), radius * sin(radians(angle))


def arc(
    x: float, y: float, rx: float, ry: float, start: float = 0, end: float = 360
) -> list[Point]:
    steps = max(4, round(abs(end - start) / 360 * (24 + rx / 2)))
    angles = (radians(start + (end - start) * step / steps) for step in range(steps + 1))
    return [(x + rx * cos(angle), y + ry * sin(angle)) for angle in angles]


def rounded(x: float, y: float, width: float, height: float, radius: float) -> list[Point]:
    dx, dy = width / 2 - radius, height / 2 - radius
    corners = ((x + dx, y + dy), (x - dx, y + dy), (x - dx, y - dy), (x + dx, y - dy))
    return [
        point
        for quarter, corner in enumerate(corners)
        for point in arc(*corner, radius, radius, 90 * quarter, 90 * quarter + 90)
    ]


def heading(start: Point, end: Point) -> float:
    return degrees(atan2(end[1] - start[1], end[0] - start[0]))


@dataclass(frozen=True)
class Pen:
    """Draws around an origin of its own. Everything is placed by its centre."""

    image: Image.Image
    origin: Point = (0, 0)
    scale: float = 1
    # Shapes turn with the pen; sprites and text stay upright.
    turn: float = 0

    @classmethod
    def on(cls, size: tuple[int, int], ground: Colour) -> Self:
        return cls(Image.new("RGB", size, ground))

    def at(self, x: float, y: float, scale: float = 1, turn: float = 0) -> Self:
        return replace(
            self, origin=self._place((x, y)), scale=self.scale * scale, turn=self.turn + turn
        )

    def shape(self, outline: Sequence[Point], colour: Colour, hole: Sequence[Point] = ()) -> None:
        xs, ys = zip(*map(self._place, outline), strict=True)
        left, top = max(0, floor(min(xs))), max(0, floor(min(ys)))
        width = min(self.image.width, ceil(max(xs))) - left
        height = min(self.image.height, ceil(max(ys))) - top
        if width <= 0 or height <= 0:
            return
        # Large shapes are sampled less finely, to spare memory.
        fine = OVERSAMPLING if width * height < 200_000 else OVERSAMPLING // 2
        mask = Image.new("L", (width * fine, height * fine))
        for points, fill in ((outline, 255), (hole, 0)):
            if points:
                placed = [
                    ((x - left) * fine, (y - top) * fine) for x, y in map(self._place, points)
                ]
                ImageDraw.Draw(mask).polygon(placed, fill)
        self._fill(mask.reduce(fine), left, top, colour)

    def block(self, x: float, y: float, width: float, height: float, colour: Colour) -> None:
        """An upright rectangle on whole pixels."""
        corners = self._place((x - width / 2, y - height / 2))
        left, top = map(round, corners)
        right, bottom = map(round, self._place((x + width / 2, y + height / 2)))
        self.image.paste(colour, (left, top, right, bottom))

    def box(
        self, x: float, y: float, width: float, height: float, radius: float, colour: Colour
    ) -> None:
        self.shape(rounded(x, y, width, height, radius), colour)

    def frame(
        self, width: float, height: float, radius: float, line: float, colour: Colour
    ) -> None:
        hole = rounded(0, 0, width - 2 * line, height - 2 * line, max(0, radius - line))
        self.shape(rounded(0, 0, width, height, radius), colour, hole)

    def disc(self, x: float, y: float, radius: float, colour: Colour) -> None:
        self.shape(arc(x, y, radius, radius), colour)

    def ring(self, radius: float, line: float, colour: Colour) -> None:
        self.shape(arc(0, 0, radius, radius), colour, arc(0, 0, radius - line, radius - line))

    def line(self, start: Point, end: Point, width: float, colour: Colour) -> None:
        length = dist(start, end)
        along = self.at(*start, turn=heading(start, end))
        along.box(length / 2, 0, length + width, width, width / 2, colour)

    def arrow(self, start: Point, end: Point, width: float, colour: Colour) -> None:
        tip = self.at(*end, turn=heading(start, end))
        head = 3.4 * width
        tip.line((-dist(start, end), 0), (-head, 0), width, colour)
        tip.shape([(0, 0), (-head, -0.6 * head), (-head, 0.6 * head)], colour)

    def sprite(self, file: Path, x: float, y: float, size: float, colour: Colour) -> None:
        pixels = round(size * self.scale)
        mask = _sprite(file, pixels) if pixels <= 160 else _sprite.__wrapped__(file, pixels)
        x, y = self._place((x, y))
        self._fill(mask, round(x - pixels / 2), round(y - pixels / 2), colour)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        colour: Colour,
        width: float | None = None,
        align: float = CENTRE,
    ) -> None:
        room = None if width is None else round(width * self.scale)
        mask, top = lettering(text, round(size * self.scale), room)
        x, y = self._place((x, y))
        self._fill(mask, round(x - mask.width * align), round(y) + top, colour)

    def _place(self, point: Point) -> Point:
        along, across = polar(self.scale, self.turn)
        x, y = point
        return self.origin[0] + x * along - y * across, self.origin[1] + x * across + y * along

    def _fill(self, mask: Image.Image, left: int, top: int, colour: Colour) -> None:
        stepped = Image.frombytes("L", mask.size, mask.tobytes().translate(COVERAGE))
        self.image.paste(colour, (left, top), stepped)


@lru_cache(maxsize=48)
def _sprite(file: Path, pixels: int) -> Image.Image:
    with Image.open(file) as source:
        return source.resize((pixels, pixels), Image.Resampling.HAMMING)

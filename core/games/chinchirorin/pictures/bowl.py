"""What the rest of Dragonbowl asks Chinchirorin to draw."""

from functools import cache, lru_cache

from PIL import Image

from core.games.chinchirorin.pictures.dice import thrown_die
from core.games.chinchirorin.rules.hands import SPILL, Hand, Kind, Throw, hand_of_go, hand_of_throw
from core.games.chinchirorin.words import hand_name
from core.games.pictures import AfterMove, Pictures
from core.pictures.canvas import png
from core.pictures.palette import (
    CELADON,
    CELADON_DARK,
    COBALT,
    DUSK,
    GOLD,
    INK,
    IVORY,
    NIGHT,
    RED,
    indexed,
)
from core.pictures.pen import Pen, arc, polar
from core.pictures.scenery import banner, border, rays, wave, waves

SIZE = (1080, 720)
RIM = (540, 244)
WINNERS = (Kind.PINZORO, Kind.ZOROME, Kind.SHIGORO)
LOSERS = (Kind.HIFUMI, Kind.MENASHI, Kind.SHONBEN)
# Where the dice come to rest, from the middle of the rim.
PLACES = ((-192, 8), (0, 44), (192, 4))


class DicePictures(Pictures):
    step_size = SIZE

    def draw_step(self, after: AfterMove) -> bytes:
        throws = after.throws
        return draw_bowl(throws[-1], hand_of_go(throws)) if throws else draw_bowl(None, None)

    def cover(self, pen: Pen) -> None:
        bowl(pen.at(*RIM), "415")

    def emblem(self, pen: Pen) -> None:
        bowl(pen.at(0, 0, 0.54), "456")

    def warm_up(self) -> None:
        for plain_or_lucky in ("112", "456"):
            draw_bowl(plain_or_lucky, hand_of_throw(plain_or_lucky))


def draw_bowl(throw: Throw | None, hand: Hand | None) -> bytes:
    """None for the throw is the bowl waiting; None for the hand leaves the name out."""
    return _picture(throw, hand.kind if hand else None, hand_name(hand) if hand else "")


@lru_cache(maxsize=32)
def _picture(throw: Throw | None, kind: Kind | None, name: str) -> bytes:
    if throw == SPILL:
        pen = _backdrop(lucky=False)
        _spill(pen)
    else:
        pen = Pen(_empty_bowl(kind in WINNERS).convert("RGB"))
        _dice(pen.at(*RIM), throw or "")
    if name:
        fill, colour = (GOLD, INK) if kind in WINNERS else (RED if kind in LOSERS else INK, IVORY)
        banner(pen.at(540, 634), name, fill, colour)
    return png(pen)


def _backdrop(*, lucky: bool) -> Pen:
    pen = Pen.on(SIZE, NIGHT)
    if lucky:
        rays(pen.at(540, 300), DUSK)
    else:
        waves(pen)
    border(pen)
    return pen


@cache
def _empty_bowl(lucky: bool) -> Image.Image:
    pen = _backdrop(lucky=lucky)
    bowl(pen.at(*RIM), "")
    return indexed(pen.image)


def bowl(pen: Pen, faces: str) -> None:
    """Around the middle of its rim."""
    pen.shape(arc(0, 312, 320, 62), INK)
    pen.shape(arc(0, 312, 160, 44), GOLD)
    pen.shape(arc(0, 304, 160, 44), COBALT)
    pen.shape(arc(0, 0, 414, 331, 0, 180), INK)
    _outside(pen)
    pen.shape(arc(0, 0, 412, 196), GOLD)
    pen.shape(arc(0, 0, 404, 188), IVORY)
    pen.shape(arc(0, 0, 390, 176), CELADON_DARK)
    pen.shape(arc(0, 30, 346, 146), CELADON)
    pen.shape(arc(0, 66, 226, 88), CELADON_DARK, arc(0, 66, 220, 84))
    pen.shape(arc(0, 4, 368, 162, 200, 244) + arc(0, 12, 366, 156, 244, 200), IVORY)
    _dice(pen, faces)


def _dice(pen: Pen, faces: str) -> None:
    for place, ((x, y), face) in enumerate(zip(PLACES, map(int, faces), strict=False)):
        # The same throw always lies the same way, and different throws look different.
        turn = (int(faces) * (7 + 10 * place) + 23 * place) % 45 - 22
        pen.shape(arc(x + 6, y + 66, 92, 40), CELADON_DARK)
        thrown_die(pen.at(x, y - 14, 1.42), face, turn)


def _outside(pen: Pen) -> None:
    pen.shape(arc(0, 0, 410, 326, 0, 180), COBALT)
    for angle in range(34, 147, 8):
        x, y = polar(1, angle)
        wave(pen.at(404 * x, 206 * y), 40 * y, IVORY, COBALT)
    pen.shape(arc(0, 0, 408, 282, 0, 180) + arc(0, 0, 408, 276, 180, 0), GOLD)


def _spill(pen: Pen) -> None:
    bowl(pen.at(410, 250, 0.88), "52")
    for radius, start in ((200, 238), (170, 250), (140, 270)):
        outer = arc(740, 330, radius + 20, radius + 50, start, 352)
        pen.shape(outer + arc(740, 334, radius + 8, radius + 52, 352, start), IVORY)
    burst = [polar(128 - 30 * (point % 2), 15 * point) for point in range(24)]
    pen.at(920, 456).shape(burst, RED)
    thrown_die(pen.at(920, 444, 1.25), 3, 32)

"""The font: what it can draw, and how text is made to fit."""

import re
import unicodedata
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

ART = Path(__file__).with_name("art")
FONT = ART / "NotoSansJP-Bold-subset.ttf"
LONGEST = 64
# Text shrinks this far before it is cut.
SMALLEST = 0.7
# From the middle of a digit to the baseline, in ems.
BASELINE = 0.375
# Letters that the font lacks and that do not decompose into one that it has.
LOOKALIKES = str.maketrans("łŁıħĦіІїЇєЄґҐјЈ", "lLihHiIïÏеЕгГjJ")


class Lettering(NamedTuple):
    mask: Image.Image
    # From the middle of the line to the top of the mask.
    top: int


# Few, because each open size maps the whole file again.
@lru_cache(maxsize=6)
def font(size: int) -> ImageFont.FreeTypeFont:
    # The basic layout draws the same on every machine, with or without libraqm.
    return ImageFont.truetype(FONT, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def drawable(text: str) -> str:
    """The text on one line, without whatever would show as an empty box."""
    composed = unicodedata.normalize("NFKC", " ".join(text.split())).translate(LOOKALIKES)
    return " ".join("".join(map(_nearest_drawable, composed)).split())


def lettering(text: str, size: int, width: int | None = None) -> Lettering:
    """One line of text, shrunk and then cut to be no wider than `width`."""
    text = drawable(text)
    if width is not None:
        text, size = _fitted(text, size, width)
    face = font(size)
    left, top, right, bottom = map(int, face.getbbox(text, anchor="ls"))
    mask = Image.new("L", (max(1, right - left), max(1, bottom - top)))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, face, anchor="ls")
    return Lettering(mask, top + round(size * BASELINE))


def _fitted(text: str, size: int, width: int) -> tuple[str, int]:
    smallest = int(size * SMALLEST)
    # Letters are whole pixels wide, so one estimate can fall just short.
    while size > smallest and (length := font(size).getlength(text[:LONGEST])) > width:
        size = max(smallest, int(size * width / length))
    face = font(size)
    if len(text) <= LONGEST and face.getlength(text) <= width:
        return text, size
    # The number that tells namesakes apart is never what is cut.
    number = re.search(r" #[0-9]{1,10}$", text)
    text, tail = (text[: number.start()], f"…{number[0]}") if number else (text, "…")
    room = width - face.getlength(tail)
    kept = ""
    for character in text[:LONGEST]:
        room -= face.getlength(character)
        if room < 0:
            break
        kept += character
    return kept.rstrip().removesuffix("…") + tail, size


@lru_cache(maxsize=4096)
def _nearest_drawable(character: str) -> str:
    """The character, or else its letter without the accent, or else nothing."""
    # Marks that did not compose would pile up outside the line.
    if unicodedata.category(character)[0] in "CM":
        return ""
    missing = _shape("\uffff")
    for candidate in (character, unicodedata.normalize("NFD", character)[0]):
        if _shape(candidate) != missing:
            return candidate
    return ""


def _shape(character: str) -> bytes:
    mask = Image.new("L", (32, 32))
    ImageDraw.Draw(mask).text((0, 0), character, 255, font(20))
    return mask.tobytes()

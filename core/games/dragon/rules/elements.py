"""The five elements and their two cycles."""

from enum import StrEnum


class Element(StrEnum):
    WOOD = "wood"
    FIRE = "fire"
    EARTH = "earth"
    METAL = "metal"
    WATER = "water"

    @property
    def feeds(self) -> "Element":
        return _FEEDS[self]

    @property
    def beats(self) -> "Element":
        return self.feeds.feeds


ELEMENTS = tuple(Element)
_FEEDS = dict(zip(ELEMENTS, ELEMENTS[1:] + ELEMENTS[:1], strict=True))

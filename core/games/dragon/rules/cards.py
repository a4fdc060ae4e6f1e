"""Cards and the shuffled deck."""

from collections.abc import Iterable
from typing import NamedTuple

from core.games.chance import Chance
from core.games.dragon.rules.elements import ELEMENTS, Element

COPIES = 3
HAND_SIZE = 9
TOP_LEVEL = 5


class Card(NamedTuple):
    element: Element
    level: int

    def __str__(self) -> str:
        return f"{self.element}{self.level}"


Cards = tuple[Card, ...]

# Every distinct card by its written name, in the order of a fresh deck.
CARDS = {
    str(card): card
    for card in (Card(element, level) for element in ELEMENTS for level in range(1, TOP_LEVEL + 1))
}
_NAMES = {card: name for name, card in CARDS.items()}
_PLACE = {card: place for place, card in enumerate(CARDS.values())}


def fresh_deck(top_level: int) -> list[Card]:
    return [card for card in CARDS.values() if card.level <= top_level for _ in range(COPIES)]


def shuffled(cards: Iterable[Card], chance: Chance, first_draw: int) -> Cards:
    deck = list(cards)
    for draw, place in enumerate(range(len(deck) - 1, 0, -1), start=first_draw):
        other = chance.draw(draw, place + 1)
        deck[place], deck[other] = deck[other], deck[place]
    return tuple(deck)


def written_names(cards: Iterable[Card]) -> list[str]:
    return list(map(_NAMES.__getitem__, cards))


def in_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=_PLACE.__getitem__))


def without(cards: Cards, card: Card, copies: int = 1) -> Cards:
    """Takes out the oldest copies first."""
    rest = list(cards)
    for _ in range(copies):
        rest.remove(card)
    return tuple(rest)

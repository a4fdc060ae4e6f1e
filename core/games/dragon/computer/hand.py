"""The plain way of playing the cards. It ranks the choices of a step, and higher is better."""

import random
from collections import Counter
from collections.abc import Callable, Iterable

from core.games.dragon.rules.cards import COPIES, HAND_SIZE, Card, in_order
from core.games.dragon.rules.moves import CLAIM, DRAW
from core.games.dragon.rules.state import View

Rank = tuple[float, ...]


class Collector:
    """Goes for triples, then pairs, then high cards."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.hand = Counter(view.hand)
        self.their_pile = Counter(view.piles[view.mover.other])

    def within_reach(self, card: Card) -> int:
        """How many copies this turn's refill and claim can take from the opponent's pile."""
        room = HAND_SIZE - len(self.view.hand) + (card == self.view.claimable)
        return min(room, self.their_pile[card])

    def taking(self, card: Card) -> Rank:
        return self.hand[card] + self.within_reach(card), self.hand[card], card.level

    def claims(self, card: Card) -> bool:
        return card in self.hand

    def discarding(self, card: Card) -> Rank:
        return -self.hand[card], -card.level

    def completing(self, card: Card) -> Rank:
        """For a card that would be the third of a triple."""
        return (card.level,)

    def take(self, rng: random.Random) -> str:
        return f"take {pick(self.their_pile, self.taking, rng)}"

    def draw(self, rng: random.Random) -> str:
        fresh = self.view.claimable
        # A claim is there for one turn only, and a call can wait.
        if fresh and self.hand[fresh] == COPIES - 1:
            return CLAIM
        if self.view.callable:
            return f"call {pick(self.view.callable, self.completing, rng)}"
        return CLAIM if fresh and (not self.view.deck_size or self.claims(fresh)) else DRAW

    def discard(self, rng: random.Random) -> str:
        return f"discard {pick(self.hand, self.discarding, rng)}"

    def triples(self) -> list[Card]:
        return [card for card in self.hand if self.hand[card] == COPIES]


def pick(cards: Iterable[Card], rank: Callable[[Card], Rank], rng: random.Random) -> Card:
    """The card that ranks highest. Chance breaks ties."""
    return max(in_order(set(cards)), key=lambda card: (rank(card), rng.random()))

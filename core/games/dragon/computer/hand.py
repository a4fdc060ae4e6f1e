"""Three ways of playing the cards, each seeing more than the last."""

from collections import Counter
from collections.abc import Mapping
from typing import Protocol

from core.games.dragon.cards import COPIES, HAND_SIZE, Card, fresh_deck
from core.games.dragon.computer.board import Row, board_of, packed, strike
from core.games.dragon.computer.outlook import tallest_rival
from core.games.dragon.state import View

Rank = tuple[float, ...]

# The figures below were fitted by self-play.
# The hope of a dragon, by the copies in hand and in the opponent's pile.
_HOPE: Mapping[tuple[int, int], float] = {
    (0, 0): 0,
    (0, 1): 0.06,
    (0, 2): 0.17,
    (0, 3): 0.55,
    (1, 0): 0.18,
    (1, 1): 0.2,
    (1, 2): 0.35,
    (2, 0): 0.8,
    (2, 1): 0.65,
    (3, 0): 2,
}
# The fear of an enemy dragon, by the copies in hand and in one's own pile.
_FEAR: Mapping[tuple[int, int], float] = {
    (0, 1): 0.24,
    (0, 2): 0.05,
    (0, 3): 0.55,
    (1, 1): 0.12,
    (1, 2): 0.07,
}
_FEAR_OF_THEIR_HAND = 1.5
# What makes one dragon better than another.
_A_LEVEL = 0.28
_MISSING_ELEMENT = 0.35
_UNHUNTED = 1.1
_FED_BY_THEIR_BIGGEST = 1.75


class CardSense(Protocol):
    """Ranks the choices of one card step. Higher is better."""

    def taking(self, card: Card) -> Rank: ...

    def claims(self, card: Card) -> bool: ...

    def discarding(self, card: Card) -> Rank: ...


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


class CardCounter(Collector):
    """Also counts both piles and the summoned triples, to know which sets can still be made."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.own_pile = Counter(view.piles[view.mover])
        their_hand = view.hand_sizes[view.mover.other]
        # The chance that a card not yet seen is in the opponent's hand rather than the deck.
        self.with_them = their_hand / max(1, their_hand + view.deck_size)

    def taking(self, card: Card) -> Rank:
        gain = max(self._gain(card, n, taken=n) / n for n in range(1, self.within_reach(card) + 1))
        if card == self.view.claimable and self.their_pile[card] == 1:
            # It could be claimed instead, so all that taking it saves is the draw.
            gain = min(gain, self._draw_gain())
        return (gain,)

    def claims(self, card: Card) -> bool:
        completes = self.hand[card] == COPIES - 1
        return completes or self._gain(card, 1, taken=1) > self._draw_gain()

    def discarding(self, card: Card) -> Rank:
        return (self._gain(card, -1, discarded=1),)

    def worth(self, card: Card) -> float:
        return 1 + _A_LEVEL * (card.level - 1)

    def prospects(self, card: Card, hand: int, own_pile: int, their_pile: int) -> float:
        # Only the opponent can take from our pile, so one copy there spoils the set for us.
        if own_pile:
            return 0
        to_come = 1 - self.with_them if hand + their_pile < COPIES else 1
        return self.worth(card) * _HOPE[hand, their_pile] * to_come

    def _gain(self, card: Card, to_hand: int, *, taken: int = 0, discarded: int = 0) -> float:
        hand, own, theirs = self.hand[card], self.own_pile[card], self.their_pile[card]
        after = self.prospects(card, hand + to_hand, own + discarded, theirs - taken)
        return after - self.prospects(card, hand, own, theirs)

    def _draw_gain(self) -> float:
        unseen = Counter(fresh_deck(self.view.settings.top_level))
        unseen -= self.hand + self.own_pile + self.their_pile + Counter(self.view.summoned * COPIES)
        gains = (copies * max(0, self._gain(card, 1)) for card, copies in unseen.items())
        return sum(gains) / max(1, unseen.total())


class CardSharp(CardCounter):
    """Also asks which dragons each side needs, and what a discard would give away."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.board = board_of(view)

    def discarding(self, card: Card) -> Rank:
        third_copy = self.own_pile[card] == COPIES - 1
        return -third_copy, *super().discarding(card)

    def worth(self, card: Card) -> float:
        return super().worth(card) * _need(card, self.board.own, self.board.foe)

    def prospects(self, card: Card, hand: int, own_pile: int, their_pile: int) -> float:
        if not own_pile or their_pile:
            return super().prospects(card, hand, own_pile, their_pile)
        fear = _FEAR.get((hand, own_pile), 0)
        if not hand and own_pile < COPIES:
            fear += _FEAR_OF_THEIR_HAND * self.with_them
        return -fear * super().worth(card) * _need(card, self.board.foe, self.board.own)


def _need(card: Card, friends: Row, enemies: Row) -> float:
    dragon = packed(*card)
    missing = all(friend % 5 != dragon % 5 for friend in friends)
    unhunted = all(strike(enemy, dragon)[1] for enemy in enemies)
    fed = max(enemies, default=0) // 5 > tallest_rival(dragon, enemies)
    return 1 + _MISSING_ELEMENT * missing + _UNHUNTED * unhunted + _FED_BY_THEIR_BIGGEST * fed

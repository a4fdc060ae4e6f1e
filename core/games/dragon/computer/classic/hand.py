"""Playing the cards of a classic match by counting them."""

from collections import Counter
from collections.abc import Mapping

from core.games.dragon.computer.classic.board import board_of
from core.games.dragon.computer.classic.outlook import tallest_rival
from core.games.dragon.computer.grid import Row, packed, strike
from core.games.dragon.computer.hand import Collector, Rank
from core.games.dragon.rules.cards import COPIES, Card, fresh_deck
from core.games.dragon.rules.state import View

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
_WARINESS = 1.2
# What makes one dragon better than another.
_A_LEVEL = 0.28
_MISSING_ELEMENT = 0.35
_UNHUNTED = 1.1
_FED_BY_THEIR_BIGGEST = 1.75
_BEATS_THEIR_BIGGEST, _WITHIN_LEVELS = 0.7, 6
_COVERS_OUR_BIGGEST = 0.4


class CardCounter(Collector):
    """Counts both piles and the summoned triples, and asks which dragons each side needs."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.board = board_of(view)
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
        gain = self._gain(card, 1, taken=1)
        # A card that would be thrown straight back is not worth the draw.
        thrown_back = self._gain(card, 0, taken=1, discarded=1) - gain
        room = any(self._gain(c, -1, discarded=1) > thrown_back for c in self.hand if c != card)
        return room and gain > self._draw_gain()

    def discarding(self, card: Card) -> Rank:
        third_copy = self.own_pile[card] == COPIES - 1
        return -third_copy, self._gain(card, -1, discarded=1)

    def worth_to_us(self, card: Card) -> float:
        return _worth(card, self.board.own, self.board.foe)

    def _prospects(self, card: Card, hand: int, own_pile: int, their_pile: int) -> float:
        # Only the opponent can take from a pile, so a discard spoils the set for who made it.
        if own_pile and their_pile:
            return 0
        if not own_pile:
            to_come = 1 - self.with_them if hand + their_pile < COPIES else 1
            return _HOPE[hand, their_pile] * to_come * self.worth_to_us(card)
        fear = _FEAR.get((hand, own_pile), 0)
        if not hand and own_pile < COPIES:
            fear += _FEAR_OF_THEIR_HAND * self.with_them
        return -fear * _WARINESS * _worth(card, self.board.foe, self.board.own)

    def _gain(self, card: Card, to_hand: int, *, taken: int = 0, discarded: int = 0) -> float:
        hand, own, theirs = self.hand[card], self.own_pile[card], self.their_pile[card]
        after = self._prospects(card, hand + to_hand, own + discarded, theirs - taken)
        return after - self._prospects(card, hand, own, theirs)

    def _draw_gain(self) -> float:
        unseen = Counter(fresh_deck(self.view.settings.top_level))
        unseen -= self.hand + self.own_pile + self.their_pile + Counter(self.view.summoned * COPIES)
        gains = (copies * max(0, self._gain(card, 1)) for card, copies in unseen.items())
        return sum(gains) / max(1, unseen.total())


def _worth(card: Card, friends: Row, enemies: Row) -> float:
    """Of this card's dragon, to a side that has these friends and faces these enemies."""
    dragon = packed(*card)
    ours, theirs = max(friends, default=0), max(enemies, default=0)
    missing = all(friend % 5 != dragon % 5 for friend in friends)
    unhunted = all(strike(enemy, dragon)[1] for enemy in enemies)
    fed = theirs // 5 > tallest_rival(dragon, enemies)
    beats = (dragon + 2) % 5 == theirs % 5 and 0 < theirs // 5 <= card.level + _WITHIN_LEVELS
    # What feeds a dragon also beats the one element that it cannot harm.
    covers = ours // 5 > theirs // 5 and (dragon + 1) % 5 == ours % 5
    need = (
        1
        + _MISSING_ELEMENT * missing
        + _UNHUNTED * unhunted
        + _FED_BY_THEIR_BIGGEST * fed
        + _BEATS_THEIR_BIGGEST * beats
        + _COVERS_OUR_BIGGEST * covers
    )
    return need * (1 + _A_LEVEL * (card.level - 1))

"""Playing the cards by counting them, and by what each dragon would do for either side."""

from collections import Counter
from functools import cached_property

from core.games.dragon.computer.grid import GATES, packed
from core.games.dragon.computer.hand import Collector, Rank
from core.games.dragon.computer.standard.army import Army, armies_of, joined
from core.games.dragon.computer.standard.judge import Judge
from core.games.dragon.computer.standard.weights import FITTED, Weights
from core.games.dragon.rules.cards import COPIES, Card
from core.games.dragon.rules.state import View

# Even a dragon with nothing to do now may be of use later.
LEAST_WORTH = 10


class CardCounter(Collector):
    def __init__(self, view: View, weights: Weights = FITTED) -> None:
        super().__init__(view)
        self.own_pile = Counter(view.piles[view.mover])
        self._odds = weights.odds
        self._weights = weights
        self._worths: dict[tuple[Card, int], float] = {}

    def taking(self, card: Card) -> Rank:
        counts = range(1, self.within_reach(card) + 1)
        return (max(self._gain(card, n, taken=n) / n for n in counts),)

    def claims(self, card: Card) -> bool:
        # With the third copy in a pile, the pair can call it next turn.
        return card in self.hand or self.their_pile[card] == COPIES

    def completing(self, card: Card) -> Rank:
        return (self.worth(card, 0),)

    def discarding(self, card: Card) -> Rank:
        return (self._gain(card, -1, discarded=1),)

    def worth(self, card: Card, side: int) -> float:
        """What this card's dragon would add for the mover (0) or for the opponent (1)."""
        if (card, side) not in self._worths:
            judge, standing, before = self._position
            armies = list(standing)
            # On the gate that faces its tower.
            dragon = packed(*card)
            armies[side] = joined(armies[side], dragon << 7 | GATES[side][dragon % 5])
            change = judge.score(*map(judge.camp, armies)) - before
            self._worths[card, side] = max(LEAST_WORTH, -change if side else change)
        return self._worths[card, side]

    @cached_property
    def _position(self) -> tuple[Judge, tuple[Army, Army], float]:
        judge, armies = self._weights.judge(self.view), armies_of(self.view)
        return judge, armies, judge.score(*map(judge.camp, armies))

    def _gain(self, card: Card, to_hand: int, *, taken: int = 0, discarded: int = 0) -> float:
        hand, own, theirs = self.hand[card], self.own_pile[card], self.their_pile[card]
        hope, fear = self._odds[hand, own, theirs]
        new_hope, new_fear = self._odds[hand + to_hand, own + discarded, theirs - taken]
        return (new_hope - hope) * self.worth(card, 0) - (new_fear - fear) * self.worth(card, 1)

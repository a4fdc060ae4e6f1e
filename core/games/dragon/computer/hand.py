"""The plain way of playing the cards: it goes for triples, then pairs, then high cards."""

import random
from collections import Counter
from collections.abc import Sequence

from core.games.dragon.rules.cards import CARDS, COPIES, HAND_SIZE
from core.games.dragon.rules.state import View


def collect(view: View, moves: Sequence[str], rng: random.Random) -> str:
    """One of these moves, none of which is a summon. Chance breaks ties."""
    hand, their_pile = Counter(view.hand), Counter(view.piles[view.mover.other])

    def rank(move: str) -> tuple[int, ...]:
        match move.split():
            case ["take", name]:
                card = CARDS[name]
                room = HAND_SIZE - len(view.hand) + (card == view.claimable)
                return hand[card] + min(room, their_pile[card]), hand[card], card.level
            case ["discard", name]:
                return -hand[CARDS[name]], -CARDS[name].level
            case ["call", name]:
                return 2, CARDS[name].level
            case ["claim"] if view.claimable:
                # A claim is there for one turn only, and a call can wait.
                held = hand[view.claimable]
                return (3 if held == COPIES - 1 else 1 if held else -1,)
        return (0,)

    return max(moves, key=lambda move: (rank(move), rng.random()))

"""The opening deal, in the order of draws that a record's checker follows."""

from itertools import count

from core.games.chance import Chance
from core.games.dragon.cards import COPIES, HAND_SIZE, Card, fresh_deck, in_order, shuffled
from core.games.dragon.elements import ELEMENTS
from core.games.dragon.settings import Settings
from core.games.dragon.state import Duel


def deal(settings: Settings, chance: Chance) -> Duel:
    draws = count()
    south = chance.draw(next(draws), 2)
    hands: tuple[list[Card], list[Card]] = ([], [])
    for level in settings.dealt:
        elements = list(ELEMENTS)
        for hand in hands:
            hand += [Card(elements.pop(chance.draw(next(draws), len(elements))), level)] * COPIES

    rest = [card for card in fresh_deck(settings.top_level) if card not in hands[0] + hands[1]]
    deck = shuffled(rest, chance, first_draw=next(draws))
    short = HAND_SIZE - COPIES * len(settings.dealt)
    return Duel(
        settings=settings,
        south=south,
        hands=(
            in_order([*hands[0], *deck[:short]]),
            in_order([*hands[1], *deck[short : 2 * short]]),
        ),
        deck=deck[2 * short :],
    )

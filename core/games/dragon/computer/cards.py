"""Counting the cards: who is about to summon, and what each choice of a card leads to."""

import random
from collections import Counter
from collections.abc import Sequence

import numpy as np

from core.games.dragon.computer import playouts
from core.games.dragon.computer.jit import Floats
from core.games.dragon.rules.arena import Side
from core.games.dragon.rules.cards import CARDS, COPIES, HAND_SIZE, Card, Cards
from core.games.dragon.rules.moves import CLAIM, DRAW
from core.games.dragon.rules.state import Step, View

# The players' rule of thumb, by a card's copies in the hand, in one's own pile and in the
# opponent's: the chances in 100 that we, and that they, will soon summon it.
_WITH_CALLS = {
    (0, 0, 0): (2, 11),
    (0, 0, 1): (8, 7),
    (0, 0, 2): (32, 3),
    (0, 0, 3): (40, 3),
    (0, 1, 0): (4, 12),
    (0, 1, 1): (14, 22),
    (0, 1, 2): (72, 1),
    (0, 2, 0): (4, 31),
    (0, 2, 1): (1, 70),
    (0, 3, 0): (2, 62),
    (1, 0, 0): (7, 10),
    (1, 0, 1): (30, 8),
    (1, 0, 2): (45, 1),
    (1, 1, 0): (18, 20),
    (1, 1, 1): (54, 11),
    (1, 2, 0): (5, 56),
    (2, 0, 0): (36, 2),
    (2, 0, 1): (89, 0),
    (2, 1, 0): (90, 0),
    (3, 0, 0): (140, 0),
}
# Only the opponent can then take from a pile, so a discard spoils the set for who made it.
_WITHOUT_CALLS = {
    (0, 0, 1): (3, 0),
    (0, 0, 2): (8, 0),
    (0, 0, 3): (28, 0),
    (0, 1, 0): (0, 25),
    (0, 2, 0): (0, 18),
    (0, 3, 0): (0, 45),
    (1, 0, 0): (8, 0),
    (1, 0, 1): (10, 0),
    (1, 0, 2): (18, 0),
    (1, 1, 0): (0, 7),
    (1, 2, 0): (0, 4),
    (2, 0, 0): (36, 0),
    (2, 0, 1): (33, 0),
    (3, 0, 0): (100, 0),
}
# Hopes, then fears, by whether there are calls.
_ODDS = np.zeros((2, 2, playouts.SPREADS))
for _calls, _odds in enumerate((_WITHOUT_CALLS, _WITH_CALLS)):
    for (_hand, _own, _theirs), _pair in _odds.items():
        _ODDS[_calls, :, 16 * _hand + 4 * _own + _theirs] = np.array(_pair) / 100

_NUMBERS = {card: number for number, card in enumerate(CARDS.values())}
_STEPS = {Step.REFILL: playouts.REFILL, Step.DRAW: playouts.DRAW, Step.DISCARD: playouts.DISCARD}
# More only add noise: what is half collected by then is judged by the rule of thumb.
TURNS_PLAYED = 5
# A promise counts in full while so many turns and cards are left.
TURNS_TO_KEEP_A_PROMISE = 13
# A choice is judged by its playouts and by the rule of thumb, which counts as this many deals.
THUMB = 20
# After each round of deals the worse choices are dropped.
ROUNDS = 3


def known_hand(view: View, side: Side) -> Cards:
    if side is view.side:
        return view.hand
    return view.shown[side] if view.shown else ()


def card_turns(view: View) -> int:
    """How many turns with cards can follow this one, at most."""
    return max(0, 2 * view.settings.card_rounds - view.turn_number) if view.deck_size else 0


def next_summon(view: View, side: Side) -> Card | None:
    """The biggest dragon that a side is known to have the cards for in its next turn."""
    if card_turns(view) < 1 + (side is view.mover):
        return None
    hand, within_reach = known_hand(view, side), view.piles[side.other]
    room = max(0, HAND_SIZE - view.hand_sizes[side])
    fresh = within_reach[-1:] if view.fresh_discard and side is not view.mover else ()

    def completes(card: Card) -> bool:
        held, there = hand.count(card), within_reach.count(card)
        drawn = view.rules.has_calls or card in fresh
        lacking = COPIES - held - min(room, there)
        in_piles = there + view.piles[side].count(card) * view.rules.has_calls
        return held + in_piles == COPIES and lacking <= drawn

    return max(filter(completes, dict.fromkeys(hand + within_reach)), key=_level, default=None)


def promise(view: View) -> float:
    """How many more dragons the cards promise the mover than the opponent."""
    hope, fear = _ODDS[int(view.rules.has_calls)]
    spreads: Counter[Card] = Counter()
    for cards, unit in zip(_places(view), (16, 0, 4, 1), strict=True):
        for card in cards:
            spreads[card] += unit
    edge = sum(hope[spread] - fear[spread] - hope[0] + fear[0] for spread in spreads.values())
    # A hand of single cards is no promise, since the opponent has as much.
    edge -= len(view.hand) * (hope[16] - fear[16] - hope[0] + fear[0])
    return float(edge) * min(1, min(card_turns(view), view.deck_size) / TURNS_TO_KEEP_A_PROMISE)


def play_out(
    view: View, moves: Sequence[str], worths: Floats, deals: int, rng: random.Random
) -> dict[str, float]:
    """What each move leads to, in the units of `worths`: each card's dragon to us, then to them."""
    table = np.zeros(2 * playouts.WIDTH, np.int64)
    unseen = {card: COPIES for card in CARDS.values() if card.level <= view.settings.top_level}
    for place, cards in enumerate(_places(view)):
        for card in cards:
            table[playouts.KINDS * place + _NUMBERS[card]] += 1
            unseen[card] -= 1
    deck = [
        _NUMBERS[c] for c, left in unseen.items() if c not in view.summoned for _ in range(left)
    ]
    unknown = view.hand_sizes[view.mover.other] - len(known_hand(view, view.mover.other))
    table[playouts.DECK : playouts.DECK + len(deck)] = deck
    table[playouts.UNSEEN], table[playouts.UNKNOWN] = len(deck), min(unknown, len(deck))
    table[playouts.STEP], table[playouts.CALLS] = _STEPS[view.step], view.rules.has_calls
    table[playouts.CLAIMABLE] = _NUMBERS[view.claimable] if view.claimable else playouts.NONE
    table[playouts.TURNS] = min(TURNS_PLAYED, 1 + card_turns(view))
    table[playouts.GOES_ON] = card_turns(view) > TURNS_PLAYED

    hope, fear = _ODDS[int(view.rules.has_calls)]
    hopes = (np.outer(worths, hope) - np.outer(np.roll(worths, playouts.KINDS), fear)).ravel()
    choices = np.array([_choice(view, move) for move in moves])
    thumb = np.zeros(len(moves))
    if view.step is not Step.DRAW:
        held, own, theirs = (table[playouts.KINDS * place + choices] for place in (0, 2, 3))
        now = playouts.SPREADS * choices + 16 * held + 4 * own + theirs
        thumb = hopes[now + (15 if view.step is Step.REFILL else -12)] - hopes[now]

    found = np.zeros(len(moves))
    totals, left, played = THUMB * thumb, np.arange(len(moves)), THUMB
    for _ in range(ROUNDS):
        more, share = np.zeros(len(left)), 1 + deals // ROUNDS
        playouts.add_playouts(table, choices[left], more, share, rng.getrandbits(62), hopes, worths)
        totals[left] += more
        played += share
        found[left] = (totals[left] - totals[left].max()) / played
        left = left[np.argsort(-totals[left], kind="stable")[: max(2, (len(left) + 1) // 2)]]
    return dict(zip(moves, found.tolist(), strict=True))


def _places(view: View) -> tuple[Cards, ...]:
    """In the order of a playout's table."""
    own, other = view.mover, view.mover.other
    return view.hand, known_hand(view, other), view.piles[own], view.piles[other]


def _choice(view: View, move: str) -> int:
    if move == DRAW:
        return playouts.NONE
    return _NUMBERS[view.piles[view.mover.other][-1] if move == CLAIM else CARDS[move.split()[1]]]


def _level(card: Card) -> int:
    return card.level

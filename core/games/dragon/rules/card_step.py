"""The card step of a turn: refill, draw, summon and discard. Each move is already checked."""

from core.games.dragon.rules.arena import Dragon, Side, with_side
from core.games.dragon.rules.cards import COPIES, HAND_SIZE, Card, in_order, without
from core.games.dragon.rules.events import Told, event, written
from core.games.dragon.rules.state import Duel, Step


def refill(duel: Duel) -> Duel:
    short = HAND_SIZE - len(duel.hands[duel.mover])
    if short > 0 and duel.piles[duel.mover.other]:
        return duel.but(step=Step.REFILL)
    duel = _deal(duel, max(0, short)).but(step=Step.DRAW)
    can_draw = duel.deck or duel.fresh_discard or duel.view(duel.mover).callable
    return duel if can_draw else _to_discard(duel)


def take(duel: Duel, card: Card) -> Duel:
    pile = duel.piles[duel.mover.other]
    duel = duel.but(
        piles=with_side(duel.piles, duel.mover.other, without(pile, card)),
        fresh_discard=duel.fresh_discard and pile.index(card) != len(pile) - 1,
    )
    return refill(_gain_openly(duel, card))


def draw(duel: Duel) -> Duel:
    return _to_discard(_deal(duel, 1))


def claim(duel: Duel) -> Duel:
    *rest, card = duel.piles[duel.mover.other]
    duel = duel.but(piles=with_side(duel.piles, duel.mover.other, tuple(rest)))
    return _to_discard(_gain_openly(duel, card))


def call(duel: Duel, card: Card) -> Told:
    owner = Side.SOUTH if card in duel.piles[Side.SOUTH] else Side.NORTH
    duel = duel.but(piles=with_side(duel.piles, owner, without(duel.piles[owner], card)))
    called = event(duel, "called", card=str(card), pile=duel.seat_of(owner))
    return _to_discard(_gain_openly(duel, card)), [called]


def summon(duel: Duel, card: Card, gate: str) -> Told:
    dragon = Dragon(duel.mover, *card)
    duel = _spend(duel, card, COPIES).but(
        arena={**duel.arena, gate: dragon},
        resting=duel.resting | {gate},
        summoned=(*duel.summoned, card),
    )
    return _to_discard(duel), [event(duel, "summoned", square=gate, dragon=written(dragon))]


def discard(duel: Duel, card: Card) -> Duel:
    piles = with_side(duel.piles, duel.mover, (*duel.piles[duel.mover], card))
    return _spend(duel, card, 1).but(piles=piles, fresh_discard=True, step=Step.ARENA)


def _to_discard(duel: Duel) -> Duel:
    step = Step.DISCARD if duel.hands[duel.mover] else Step.ARENA
    return duel.but(step=step, fresh_discard=False)


def _gain(duel: Duel, *cards: Card) -> Duel:
    hand = in_order(duel.hands[duel.mover] + cards)
    return duel.but(hands=with_side(duel.hands, duel.mover, hand))


def _gain_openly(duel: Duel, card: Card) -> Duel:
    hand, shown = in_order((*duel.hands[duel.mover], card)), duel.shown
    if shown:
        shown = with_side(shown, duel.mover, in_order((*shown[duel.mover], card)))
    return duel.but(hands=with_side(duel.hands, duel.mover, hand), shown=shown)


def _spend(duel: Duel, card: Card, copies: int) -> Duel:
    hand, shown = without(duel.hands[duel.mover], card, copies), duel.shown
    if shown:
        # Copies look alike, so for all that others know it is the shown one that goes.
        own = shown[duel.mover]
        shown = with_side(shown, duel.mover, without(own, card, min(copies, own.count(card))))
    return duel.but(hands=with_side(duel.hands, duel.mover, hand), shown=shown)


def _deal(duel: Duel, count: int) -> Duel:
    return _gain(duel.but(deck=duel.deck[count:]), *duel.deck[:count])

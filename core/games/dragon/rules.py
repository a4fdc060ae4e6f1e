"""How a turn runs: upkeep, cards, arena.

Events, each with the `seat` that it is about. A dragon is written [element, level].
`reborn`, `gave`, `fused`, `grew`, `summoned` (square, dragon); `took`, `drew`, `claimed`, `passed`;
`discarded` (card); `walked` (start, end, dragon); `attacked` (start, end, dragon, target, blow).
`called` (card, pile: the seat that had discarded it); `sealed` (square, element, seals: how many
the side now has). None names a card that came from the deck.
"""

from dataclasses import replace
from typing import Any, TypeVar

from core.games.chance import Chance
from core.games.dragon import ending
from core.games.dragon.arena import TOWERS, Dragon, Side, holder
from core.games.dragon.cards import (
    CARDS,
    COPIES,
    HAND_SIZE,
    Card,
    in_order,
    without,
)
from core.games.dragon.combat import blow
from core.games.dragon.deal import deal
from core.games.dragon.moves import (
    FORFEIT,
    MARCH,
    NOTATION,
    RESIGN,
    legal_moves,
    marches,
    ready,
)
from core.games.dragon.state import Duel, March, Settings, Step
from core.games.dragon.upkeep import upkeep
from core.games.protocol import Event, IllegalMove, MalformedMove, Payment, Played

T = TypeVar("T")
Told = tuple[Duel, list[Event]]


def start(settings: Settings, chance: Chance) -> Duel:
    return begin_turn(deal(settings, chance))[0]


def play(duel: Duel, seat: int, move: str) -> Played[Duel]:
    _check(duel, seat, move)
    events: list[Event]
    match move.split():
        case ["resign" | "forfeit"]:
            duel, events = ending.given_up(duel, duel.side_of(seat), move), []
        case ["take", card]:
            duel, events = _take(duel, CARDS[card]), [_event(duel, "took")]
        case ["draw"]:
            duel, events = _to_discard(_deal(duel, 1)), [_event(duel, "drew")]
        case ["claim"]:
            duel, events = _claim(duel), [_event(duel, "claimed")]
        case ["call", card]:
            duel, events = _call(duel, CARDS[card])
        case ["summon", card, gate]:
            duel, events = _summon(duel, CARDS[card], gate)
        case ["discard", card]:
            duel, events = _discard(duel, CARDS[card]), [_event(duel, "discarded", card=card)]
        case ["pass"]:
            duel, events = _end_turn(replace(duel, last_march=None), [_event(duel, "passed")])
        case _:
            duel, events = _end_turn(*_march(duel, March.parse(move)))

    winner = duel.outcome.winner if duel.outcome else None
    if winner is None:
        return Played(duel, events)
    return Played(duel, events, [Payment(1 - winner, winner, duel.points[winner], duel.round)])


def _check(duel: Duel, seat: int, move: str) -> None:
    if not NOTATION.fullmatch(move):
        raise MalformedMove("that is no move of Five Elements Dragon")
    if duel.outcome:
        raise IllegalMove("the match is over")
    if seat not in (0, 1):
        raise IllegalMove(f"there is no seat {seat}")
    if move == RESIGN:
        return
    if duel.side_of(seat) is not duel.mover:
        raise IllegalMove(f"it is seat {1 - seat}'s turn")
    if duel.step is Step.ARENA and MARCH.fullmatch(move):
        # One dragon's reach is a tenth of the work of listing every move.
        march = March.parse(move)
        legal = march.start in ready(duel) and march in marches(duel.arena, march.start, duel.rules)
    else:
        legal = move == FORFEIT or move in legal_moves(duel.view(duel.mover))
    if not legal:
        raise IllegalMove(f"the rules do not allow it in this {duel.step} step")


def _event(duel: Duel, kind: str, **facts: Any) -> Event:
    return {"kind": kind, "seat": duel.seat_of(duel.mover), **facts}


def _written(dragon: Dragon) -> list[str | int]:
    return [dragon.element.value, dragon.level]


def _put(pair: tuple[T, T], side: Side, value: T) -> tuple[T, T]:
    return (value, pair[1]) if side is Side.SOUTH else (pair[0], value)


def _gain(duel: Duel, *cards: Card) -> Duel:
    hand = in_order(duel.hands[duel.mover] + cards)
    return replace(duel, hands=_put(duel.hands, duel.mover, hand))


def _spend(duel: Duel, card: Card, copies: int) -> Duel:
    hand = without(duel.hands[duel.mover], card, copies)
    return replace(duel, hands=_put(duel.hands, duel.mover, hand))


def _deal(duel: Duel, count: int) -> Duel:
    return _gain(replace(duel, deck=duel.deck[count:]), *duel.deck[:count])


def begin_turn(duel: Duel) -> Told:
    changes = upkeep(duel.arena, duel.mover, duel.settings)
    events = [_event(duel, c.kind, square=c.square, dragon=_written(c.dragon)) for c in changes]
    arena = {**duel.arena, **{change.square: change.dragon for change in changes}}
    duel = replace(duel, arena=arena, resting=frozenset())
    if ending.has_card_step(duel, duel.round):
        return _refill(replace(duel, last_card_round=duel.round)), events
    return replace(duel, step=Step.ARENA, fresh_discard=False), events


def _refill(duel: Duel) -> Duel:
    short = HAND_SIZE - len(duel.hands[duel.mover])
    if short > 0 and duel.piles[duel.mover.other]:
        return replace(duel, step=Step.REFILL)
    duel = replace(_deal(duel, max(0, short)), step=Step.DRAW)
    can_draw = duel.deck or duel.fresh_discard or duel.view(duel.mover).callable
    return duel if can_draw else _to_discard(duel)


def _take(duel: Duel, card: Card) -> Duel:
    pile = duel.piles[duel.mover.other]
    duel = replace(
        duel,
        piles=_put(duel.piles, duel.mover.other, without(pile, card)),
        fresh_discard=duel.fresh_discard and pile.index(card) != len(pile) - 1,
    )
    return _refill(_gain(duel, card))


def _claim(duel: Duel) -> Duel:
    *rest, card = duel.piles[duel.mover.other]
    duel = replace(duel, piles=_put(duel.piles, duel.mover.other, tuple(rest)))
    return _to_discard(_gain(duel, card))


def _call(duel: Duel, card: Card) -> Told:
    owner = Side.SOUTH if card in duel.piles[Side.SOUTH] else Side.NORTH
    duel = replace(duel, piles=_put(duel.piles, owner, without(duel.piles[owner], card)))
    called = _event(duel, "called", card=str(card), pile=duel.seat_of(owner))
    return _to_discard(_gain(duel, card)), [called]


def _to_discard(duel: Duel) -> Duel:
    step = Step.DISCARD if duel.hands[duel.mover] else Step.ARENA
    return replace(duel, step=step, fresh_discard=False)


def _summon(duel: Duel, card: Card, gate: str) -> Told:
    dragon = Dragon(duel.mover, *card)
    duel = replace(
        _spend(duel, card, COPIES),
        arena={**duel.arena, gate: dragon},
        resting=duel.resting | {gate},
        summoned=(*duel.summoned, card),
    )
    return _to_discard(duel), [_event(duel, "summoned", square=gate, dragon=_written(dragon))]


def _discard(duel: Duel, card: Card) -> Duel:
    piles = _put(duel.piles, duel.mover, (*duel.piles[duel.mover], card))
    return replace(_spend(duel, card, 1), piles=piles, fresh_discard=True, step=Step.ARENA)


def _march(duel: Duel, march: March) -> Told:
    arena = dict(duel.arena)
    dragon = arena[march.start]
    facts = {"start": march.start, "end": march.end, "dragon": _written(dragon)}
    target = arena.get(march.end)
    if target and (struck := blow(dragon, target)):
        event = _event(duel, "attacked", **facts, target=_written(target), blow=list(struck))
        if struck.target:
            arena[march.end] = target._replace(level=struck.target)
        else:
            arena[march.end] = arena.pop(march.start)._replace(level=struck.attacker)
    else:
        event = _event(duel, "walked", **facts)
        arena[march.end] = arena.pop(march.start)
    duel, sealed = _seal(replace(duel, arena=arena, last_march=march), march.end)
    return duel, [event, *sealed]


def _seal(duel: Duel, square: str) -> Told:
    captured = square in TOWERS and holder(duel.arena, square) is duel.mover
    if not (duel.rules.has_seals and captured) or TOWERS[square] in duel.seals[duel.mover]:
        return duel, []
    seals = duel.seals[duel.mover] | {TOWERS[square]}
    sealed = _event(duel, "sealed", square=square, element=TOWERS[square].value, seals=len(seals))
    return replace(duel, seals=_put(duel.seals, duel.mover, seals)), [sealed]


def _end_turn(duel: Duel, last: list[Event]) -> Told:
    duel = ending.after_turn(duel)
    if duel.outcome:
        return duel, last
    next_round = duel.round + (duel.mover is Side.NORTH)
    duel, events = begin_turn(replace(duel, mover=duel.mover.other, round=next_round))
    return duel, last + events

"""How a turn runs: upkeep, cards, arena."""

from itertools import count

from core.games.chance import Chance
from core.games.dragon.rules import card_step, ending
from core.games.dragon.rules.arena import TOWERS, Side, holder, with_side
from core.games.dragon.rules.cards import (
    CARDS,
    COPIES,
    HAND_SIZE,
    Card,
    fresh_deck,
    in_order,
    shuffled,
)
from core.games.dragon.rules.combat import blow
from core.games.dragon.rules.elements import ELEMENTS
from core.games.dragon.rules.events import Told, event, written
from core.games.dragon.rules.moves import (
    FORFEIT,
    MARCH,
    NOTATION,
    RESIGN,
    legal_moves,
    marches,
    ready,
)
from core.games.dragon.rules.settings import Settings
from core.games.dragon.rules.state import Duel, March, Step
from core.games.dragon.rules.upkeep import upkeep
from core.games.protocol import Event, IllegalMove, MalformedMove, Payment, Played


def start(settings: Settings, chance: Chance) -> Duel:
    return begin_turn(deal(settings, chance))[0]


def play(duel: Duel, seat: int, move: str) -> Played[Duel]:
    _check(duel, seat, move)
    events: list[Event]
    match move.split():
        case ["resign" | "forfeit"]:
            duel, events = ending.given_up(duel, duel.side_of(seat), move), []
        case ["take", card]:
            duel, events = card_step.take(duel, CARDS[card]), [event(duel, "took")]
        case ["draw"]:
            duel, events = card_step.draw(duel), [event(duel, "drew")]
        case ["claim"]:
            duel, events = card_step.claim(duel), [event(duel, "claimed")]
        case ["call", card]:
            duel, events = card_step.call(duel, CARDS[card])
        case ["summon", card, gate]:
            duel, events = card_step.summon(duel, CARDS[card], gate)
        case ["discard", card]:
            duel, events = (
                card_step.discard(duel, CARDS[card]),
                [event(duel, "discarded", card=card)],
            )
        case ["pass"]:
            duel, events = _end_turn(duel.but(last_march=None), [event(duel, "passed")])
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


def begin_turn(duel: Duel) -> Told:
    changes = upkeep(duel.arena, duel.mover, duel.settings)
    events = [event(duel, c.kind, square=c.square, dragon=written(c.dragon)) for c in changes]
    arena = {**duel.arena, **{change.square: change.dragon for change in changes}}
    duel = duel.but(arena=arena, resting=frozenset())
    if ending.has_card_step(duel, duel.round):
        return card_step.refill(duel.but(last_card_round=duel.round)), events
    return duel.but(step=Step.ARENA, fresh_discard=False), events


def _march(duel: Duel, march: March) -> Told:
    arena = dict(duel.arena)
    dragon = arena[march.start]
    facts = {"start": march.start, "end": march.end, "dragon": written(dragon)}
    target = arena.get(march.end)
    if target and (struck := blow(dragon, target)):
        marched = event(duel, "attacked", **facts, target=written(target), blow=list(struck))
        if struck.target:
            arena[march.end] = target._replace(level=struck.target)
        else:
            arena[march.end] = arena.pop(march.start)._replace(level=struck.attacker)
    else:
        marched = event(duel, "walked", **facts)
        arena[march.end] = arena.pop(march.start)
    duel, sealed = _seal(duel.but(arena=arena, last_march=march), march.end)
    return duel, [marched, *sealed]


def _seal(duel: Duel, square: str) -> Told:
    captured = square in TOWERS and holder(duel.arena, square) is duel.mover
    if not (duel.rules.has_seals and captured) or TOWERS[square] in duel.seals[duel.mover]:
        return duel, []
    seals = duel.seals[duel.mover] | {TOWERS[square]}
    sealed = event(duel, "sealed", square=square, element=TOWERS[square].value, seals=len(seals))
    return duel.but(seals=with_side(duel.seals, duel.mover, seals)), [sealed]


def _end_turn(duel: Duel, last: list[Event]) -> Told:
    duel = ending.after_turn(duel)
    if duel.outcome:
        return duel, last
    next_round = duel.round + (duel.mover is Side.NORTH)
    duel, events = begin_turn(duel.but(mover=duel.mover.other, round=next_round))
    return duel, last + events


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
        shown=((), ()),
    )

"""How a match runs: goes, rounds, the bank, joining and leaving.

Events, each with the `seat` that it is about:
`threw` (round, throws, banking, paid: [payer, payee, amount] rows), `banks`, `joined`, `leaving`.
"""

from dataclasses import replace

from core.games.chance import Chance
from core.games.chinchirorin.rules.hands import SPILL, THROWS_IN_A_GO, Throw, hand_of_throw
from core.games.chinchirorin.rules.pay_table import SPILL_SCALE, PayTable
from core.games.chinchirorin.rules.state import Go, Table
from core.games.protocol import (
    JOIN,
    LEAVE,
    Event,
    IllegalMove,
    MalformedMove,
    Outcome,
    Payment,
    Played,
)

MIN_SEATS = 2
MAX_SEATS = 12
DRAWS_IN_A_THROW = 4

THROW = "throw"


def start(pay_table: PayTable, seats: int, chance: Chance) -> Table:
    banker = chance.draw(0, seats)
    order = (*range(banker, seats), *range(banker))
    return Table(pay_table, order, points=(0,) * seats, banker=banker, waiting=order[1:])


def play(table: Table, seat: int, move: str, chance: Chance) -> Played[Table]:
    if move not in (THROW, JOIN, LEAVE):
        raise MalformedMove("that is no move of Chinchirorin")
    if table.outcome:
        raise IllegalMove("the match is over")
    if move == JOIN:
        return _join(table, seat)
    if move == LEAVE:
        return _leave(table, seat)
    if seat != table.thrower:
        raise IllegalMove(f"it is seat {table.thrower}'s go")
    return _throw(table, Go(seat, _throws(table, chance)))


def _join(table: Table, seat: int) -> Played[Table]:
    if seat != len(table.order):
        raise IllegalMove(f"the next free seat is {len(table.order)}")
    if seat >= MAX_SEATS:
        raise IllegalMove(f"a match has at most {MAX_SEATS} seats")
    joined = replace(table, order=(*table.order, seat), points=(*table.points, 0))
    return Played(joined, [{"kind": "joined", "seat": seat}])


def _leave(table: Table, seat: int) -> Played[Table]:
    if seat not in table.order or seat in table.leaving | table.gone:
        raise IllegalMove(f"seat {seat} is not at the table")
    leaving = replace(table, leaving=table.leaving | {seat})
    return Played(leaving, [{"kind": "leaving", "seat": seat}])


def _throws(table: Table, chance: Chance) -> tuple[Throw, ...]:
    throws: list[Throw] = []
    for attempt in range(THROWS_IN_A_GO):
        first = table.draws + attempt * DRAWS_IN_A_THROW
        if chance.draw(first, SPILL_SCALE) < table.pay_table.spill_per_10000:
            throws.append(SPILL)
        else:
            throws.append("".join(str(chance.draw(first + die, 6) + 1) for die in (1, 2, 3)))
        if hand_of_throw(throws[-1]):
            break
    return tuple(throws)


def _throw(table: Table, go: Go) -> Played[Table]:
    table = replace(
        table,
        last_go=go,
        goes=table.goes + 1,
        draws=table.draws + DRAWS_IN_A_THROW * len(go.throws),
    )
    bank_passes = False
    if table.banker_point is not None:
        gain = -table.pay_table.player_wins(go.hand, table.banker_point)
        table, payments = _settle(table, table.waiting[:1], gain)
    elif (outright := table.pay_table.banker_wins(go.hand)) is not None:
        table, payments = _settle(table, table.waiting, outright)
        bank_passes = outright < 0
    else:
        table, payments = replace(table, banker_point=go.hand.face), []

    events: list[Event] = [
        {
            "kind": "threw",
            "seat": go.seat,
            "round": table.round,
            "throws": list(go.throws),
            "banking": go.seat == table.banker,
            "paid": [[paid.payer, paid.payee, paid.amount] for paid in payments],
        }
    ]
    if not table.waiting:
        banker = table.banker
        table = _end_round(table, bank_passes)
        if table.banker != banker:
            events.append({"kind": "banks", "seat": table.banker})
    return Played(table, events, payments, go.throws)


def _settle(table: Table, players: tuple[int, ...], gain: int) -> tuple[Table, list[Payment]]:
    """The banker wins `gain` rates from each of the next players, who are then done."""
    amount = abs(gain) * table.pay_table.rate
    points = list(table.points)
    payments = []
    for player in players if gain else ():
        payer, payee = (player, table.banker) if gain > 0 else (table.banker, player)
        points[payer] -= amount
        points[payee] += amount
        payments.append(Payment(payer, payee, amount, table.round))
    return replace(table, points=tuple(points), waiting=table.waiting[len(players) :]), payments


def _end_round(table: Table, bank_passes: bool) -> Table:
    banker = table.next_banker if bank_passes or table.banker in table.leaving else table.banker
    table = replace(table, banker_point=None, leaving=frozenset(), gone=table.gone | table.leaving)
    staying = [seat for seat in table.order if seat not in table.gone]
    if banker is None:
        return replace(table, outcome=Outcome("cycle"))
    if len(staying) < MIN_SEATS:
        return replace(table, outcome=Outcome("too_few"))
    place = staying.index(banker)
    waiting = (*staying[place + 1 :], *staying[:place])
    return replace(table, banker=banker, waiting=waiting, round=table.round + 1)

"""A table in mid-match. Nothing here is secret, so the state is its own view."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from core.games.chinchirorin.rules.hands import Hand, Throw, hand_of_go
from core.games.chinchirorin.rules.pay_table import PayTable
from core.games.protocol import Json, Outcome


class Go(NamedTuple):
    seat: int
    throws: tuple[Throw, ...]

    @property
    def hand(self) -> Hand:
        return hand_of_go(self.throws)


@dataclass(frozen=True)
class Table:
    pay_table: PayTable
    # Every seat that ever sat down, in banking order.
    order: tuple[int, ...]
    points: tuple[int, ...]
    banker: int
    # Who has yet to answer the banker in this round, in turn.
    waiting: tuple[int, ...]
    # Set while the others throw against it.
    banker_point: int | None = None
    leaving: frozenset[int] = frozenset()
    gone: frozenset[int] = frozenset()
    round: int = 1
    goes: int = 0
    # The first draw picked the banker.
    draws: int = 1
    last_go: Go | None = None
    outcome: Outcome | None = None

    @property
    def thrower(self) -> int:
        return self.banker if self.banker_point is None else self.waiting[0]

    @property
    def next_banker(self) -> int | None:
        later = self.order[self.order.index(self.banker) + 1 :]
        return next((seat for seat in later if seat not in self.gone | self.leaving), None)

    def to_json(self) -> Json:
        return {
            "pay_table": self.pay_table.to_json(),
            "order": list(self.order),
            "points": list(self.points),
            "banker": self.banker,
            "waiting": list(self.waiting),
            "banker_point": self.banker_point,
            "leaving": sorted(self.leaving),
            "gone": sorted(self.gone),
            "round": self.round,
            "goes": self.goes,
            "draws": self.draws,
            "last_go": self.last_go and [self.last_go.seat, list(self.last_go.throws)],
            "outcome": self.outcome and list(self.outcome),
        }

    @classmethod
    def from_json(cls, saved: Json) -> Self:
        go = saved["last_go"]
        return cls(
            pay_table=PayTable.from_json(saved["pay_table"]),
            order=tuple(saved["order"]),
            points=tuple(saved["points"]),
            banker=saved["banker"],
            waiting=tuple(saved["waiting"]),
            banker_point=saved["banker_point"],
            leaving=frozenset(saved["leaving"]),
            gone=frozenset(saved["gone"]),
            round=saved["round"],
            goes=saved["goes"],
            draws=saved["draws"],
            last_go=go and Go(go[0], tuple(go[1])),
            outcome=saved["outcome"] and Outcome(*saved["outcome"]),
        )

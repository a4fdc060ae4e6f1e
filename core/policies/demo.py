"""A game's share of the demo's simulated play."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Unfinished(NamedTuple):
    people: int
    turns: int
    computer: str = ""


@dataclass(frozen=True)
class DemoPlan:
    most_seats: int
    # The level of computer that chooses the simulated people's moves.
    level: str
    # How many days ago it was played; every day if None.
    days: Sequence[int] | None = None
    # One of these is picked for each of its days.
    matches_a_day: Sequence[int] = (1,)
    time_out_share: float = 0
    unfinished: Sequence[Unfinished] = ()

"""What is shown of a game: to players, to staff and in the demo."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django_stubs_ext import StrOrPromise

from core.games.pictures import Pictures
from core.games.staff_view import StaffView
from core.games.wording import Wording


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


@dataclass(frozen=True)
class Presentation:
    title: StrOrPromise
    icon: str
    # What players call it, and so the command that opens it.
    short_name: str
    # What else they may type for it, beside its title in each language.
    nicknames: tuple[str, ...] = ()

    wording: Wording = field(default_factory=Wording)
    pictures: Pictures = field(default_factory=Pictures)
    staff_view: StaffView = field(default_factory=StaffView)
    # None keeps it out of the demo.
    demo: DemoPlan | None = None

    @property
    def label(self) -> str:
        return f"{self.icon} {self.title}"

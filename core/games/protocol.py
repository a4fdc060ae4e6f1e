"""What every game offers to the rest of Dragonbowl."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from core.games.chance import Chance

Json = dict[str, Any]
# Events are JSON objects with a "kind" and a "seat". They hold public facts only.
Event = Mapping[str, Any]

State = TypeVar("State")
View_co = TypeVar("View_co", covariant=True)

CANCELLED = "cancelled"
# Given up before it had properly begun: no one wins or pays.
ABORTED = "aborted"

# The ways in and out of a match, which are spelt alike in every game that has them.
JOIN = "join"
LEAVE = "leave"
RESIGN = "resign"
FORFEIT = "forfeit"


class By(StrEnum):
    """Who or what made a move."""

    PLAYER = "player"
    CLOCK = "clock"
    COMPUTER = "computer"
    AUTO = "auto"


class IllegalMove(ValueError):
    """A move that the rules do not allow now."""


class MalformedMove(IllegalMove):
    """Text that is no move of this game in any position."""


class BadSettings(ValueError):
    """Settings, or a number of seats, that the game cannot be played with."""


class Turn(NamedTuple):
    """One player's stretch of play under one clock. No move lowers the number."""

    number: int
    seat: int


class Payment(NamedTuple):
    payer: int
    payee: int
    amount: int
    round: int


class Outcome(NamedTuple):
    reason: str
    winner: int | None = None


@dataclass(frozen=True)
class Played(Generic[State]):
    """What a move led to."""

    state: State
    events: Sequence[Event] = ()
    payments: Sequence[Payment] = ()
    throws: Sequence[str] = ()


class Game(Protocol[State, View_co]):
    """States are immutable; `play` raises `IllegalMove` and changes nothing."""

    name: str
    min_seats: int
    max_seats: int
    default_settings: Mapping[str, Any]
    # Keys of the saved state that a match begun under an earlier release never has.
    added_keys: tuple[str, ...] = ()

    def start(self, settings: Mapping[str, Any], seats: int, chance: Chance) -> State: ...

    def play(self, state: State, seat: int, move: str, chance: Chance) -> Played[State]: ...

    def turn(self, state: State) -> Turn | None:
        """Whose turn it is; None once the match is over."""

    def round(self, state: State) -> int:
        """The number of the round in play, from 1."""
        return int(getattr(state, "round", 1))

    def moves(self, state: State) -> list[str]:
        """The choices of the player on turn, without the ways of quitting."""

    def forced_move(self, state: State) -> str | None:
        """A move that is made for the player on turn without asking.

        Everyone sees that they were not asked, so that may depend on nothing hidden.
        """

    def clock_move(self, state: State) -> str:
        """A sensible move for a player whose time has run out."""

    def outcome(self, state: State) -> Outcome | None: ...

    def points(self, state: State) -> Sequence[int]:
        """What each seat has won so far. Sums to zero."""

    def view(self, state: State, seat: int | None) -> View_co:
        """What one seat may know, or the public for None."""

    def dump(self, state: State) -> Json: ...

    def load(self, saved: Json) -> State: ...


def whole_number(name: str, value: object, lowest: int, highest: int | None = None) -> int:
    """One number of a game's settings, checked."""
    if type(value) is not int or value < lowest or (highest is not None and value > highest):
        bounds = f"of at least {lowest}" if highest is None else f"from {lowest} to {highest}"
        raise BadSettings(f"{name} must be a whole number {bounds}")
    return value

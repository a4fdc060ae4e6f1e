"""A duel in mid-match: what all can see, what is hidden, and what one seat may know."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from enum import StrEnum
from typing import Any, NamedTuple, Self

from core.games.dragon.arena import Arena, Side, Square
from core.games.dragon.cards import TOP_LEVEL, Card, Cards
from core.games.protocol import Json, Outcome, whole_number

CARD_ROUNDS = 60


@dataclass(frozen=True)
class Settings:
    rate: int = 10
    top_level: int = TOP_LEVEL
    arena_rounds: int = 20
    five_towers: int = 2

    @classmethod
    def from_json(cls, settings: Mapping[str, Any]) -> Self:
        return cls(
            rate=whole_number("rate", settings.get("rate"), 1),
            # One level would not fill both hands.
            top_level=whole_number("top_level", settings.get("top_level"), 2, TOP_LEVEL),
            arena_rounds=whole_number("arena_rounds", settings.get("arena_rounds"), 1),
            five_towers=whole_number("five_towers", settings.get("five_towers"), 1),
        )

    def to_json(self) -> Json:
        return asdict(self)


QUICK = Settings(top_level=3, arena_rounds=15)


class Step(StrEnum):
    REFILL = "refill"
    DRAW = "draw"
    # Summoning is offered beside the discard that ends it.
    DISCARD = "discard"
    ARENA = "arena"


class March(NamedTuple):
    """A walk or an attack."""

    start: Square
    end: Square
    attack: bool = False

    def __str__(self) -> str:
        return f"{self.start}{'x' if self.attack else '-'}{self.end}"

    @classmethod
    def parse(cls, move: str) -> "March":
        return cls(move[:2], move[3:], move[2] == "x")


@dataclass(frozen=True, kw_only=True)
class Position:
    """All that is public. Pairs are indexed by side."""

    settings: Settings = Settings()
    south: int = 0
    arena: Arena = field(default_factory=dict)
    piles: tuple[Cards, Cards] = ((), ())
    # One card for each triple that has left the match.
    summoned: Cards = ()
    round: int = 1
    mover: Side = Side.SOUTH
    step: Step = Step.ARENA
    # Whether the newest discard is still on top of its pile, and may be claimed.
    fresh_discard: bool = False
    # Dragons summoned in this turn.
    resting: frozenset[Square] = frozenset()
    last_card_round: int = 0
    last_march: March | None = None
    outcome: Outcome | None = None

    def seat_of(self, side: Side) -> int:
        return self.south ^ side

    def side_of(self, seat: int) -> Side:
        return Side(seat ^ self.south)

    @property
    def turn_number(self) -> int:
        return 2 * self.round - 1 + self.mover

    @property
    def claimable(self) -> Card | None:
        if self.fresh_discard and self.step in (Step.REFILL, Step.DRAW):
            return self.piles[self.mover.other][-1]
        return None


@dataclass(frozen=True, kw_only=True)
class View(Position):
    deck_size: int = 0
    hand_sizes: tuple[int, int] = (0, 0)
    # Whose view this is, and their hand. The public has neither.
    side: Side | None = None
    hand: Cards = field(default=(), repr=False)

    @property
    def last_round(self) -> int | None:
        """The round after which the match is counted, once the cards are over."""
        if self.deck_size and self.round <= CARD_ROUNDS:
            return None
        return self.last_card_round + self.settings.arena_rounds


@dataclass(frozen=True, kw_only=True)
class Duel(Position):
    # The top card comes first.
    deck: Cards = field(default=(), repr=False)
    hands: tuple[Cards, Cards] = field(default=((), ()), repr=False)
    points: tuple[int, int] = (0, 0)

    def view(self, side: Side | None) -> View:
        return View(
            **{name: getattr(self, name) for name in _PUBLIC},
            deck_size=len(self.deck),
            hand_sizes=(len(self.hands[0]), len(self.hands[1])),
            side=side,
            hand=() if side is None else self.hands[side],
        )


_PUBLIC = tuple(each.name for each in fields(Position))

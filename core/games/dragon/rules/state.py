"""A duel in mid-match: what all can see, what is hidden, and what one seat may know."""

from dataclasses import dataclass, field, fields
from enum import StrEnum
from operator import attrgetter
from typing import NamedTuple

from core.games.dragon.rules.arena import Arena, Side, Square
from core.games.dragon.rules.cards import Card, Cards
from core.games.dragon.rules.rulesets import RuleSet, Seals
from core.games.dragon.rules.settings import CARD_ROUNDS, CLASSIC_FULL, QUICK, Settings
from core.games.protocol import Outcome

__all__ = ["CARD_ROUNDS", "QUICK", "Duel", "March", "Position", "Settings", "Step", "View"]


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

    settings: Settings = CLASSIC_FULL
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
    seals: tuple[Seals, Seals] = (frozenset(), frozenset())
    # The cards that each side took in the open and must still hold. None if nobody has kept count.
    shown: tuple[Cards, Cards] | None = None

    @property
    def rules(self) -> RuleSet:
        return self.settings.rules

    def towers(self, side: Side) -> Seals:
        """The towers that count for a side: its seals or, in a classic match, those it holds."""
        return self.rules.towers(self.arena, self.seals[side], side)

    @property
    def can_abort(self) -> bool:
        """Whether giving up now would end the match with no winner and no payment."""
        return self.rules.has_aborts and self.round == 1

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
        if self.deck_size and self.round <= self.settings.card_rounds:
            return None
        return self.last_card_round + self.settings.arena_rounds

    @property
    def rounds_left(self) -> int:
        """This round included. Until `last_round` is known, the most that there can be."""
        latest = self.settings.card_rounds + self.settings.arena_rounds
        return (self.last_round or latest) - self.round + 1

    @property
    def callable(self) -> Cards:
        """The cards that this view's owner may call now."""
        if self.step is not Step.DRAW or self.side is not self.mover:
            return ()
        thirds = self.rules.calls(self.hand, self.piles[0] + self.piles[1])
        return tuple(card for card in thirds if card != self.claimable)


@dataclass(frozen=True, kw_only=True)
class Duel(Position):
    # The top card comes first.
    deck: Cards = field(default=(), repr=False)
    hands: tuple[Cards, Cards] = field(default=((), ()), repr=False)
    points: tuple[int, int] = (0, 0)

    # These two skip a frozen class's slow __init__, since each move needs several of them.
    def but(self, **changes: object) -> "Duel":
        duel = object.__new__(Duel)
        vars(duel).update(vars(self), **changes)
        assert len(vars(duel)) == len(vars(self)), "no such field"
        return duel

    def view(self, side: Side | None) -> View:
        view = object.__new__(View)
        vars(view).update(
            zip(_PUBLIC, _public_values(self), strict=True),
            deck_size=len(self.deck),
            hand_sizes=(len(self.hands[0]), len(self.hands[1])),
            side=side,
            hand=() if side is None else self.hands[side],
        )
        return view


_PUBLIC = tuple(each.name for each in fields(Position))
_public_values = attrgetter(*_PUBLIC)

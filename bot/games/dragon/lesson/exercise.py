"""A set position, and a learner's way through it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, Self

from django.utils.translation import gettext

from bot.games.set_positions import NotOffered
from core.games.dragon.rules import turn
from core.games.dragon.rules.arena import Dragon, Side, Square
from core.games.dragon.rules.cards import CARDS, in_order
from core.games.dragon.rules.elements import Element
from core.games.dragon.rules.moves import MARCH, PASS, legal_moves
from core.games.dragon.rules.settings import STANDARD_FULL
from core.games.dragon.rules.state import Duel, Step, View
from core.games.protocol import Event

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

LEARNER, TEACHER = Side.SOUTH, Side.NORTH


@dataclass(frozen=True)
class Task:
    """One move to find. Moves are matched by shell patterns, such as `c4*`."""

    order: "StrOrPromise"
    goal: str
    hint: "StrOrPromise"
    # Tempting moves, and why each does not help. They come before the goal.
    traps: "Mapping[str, StrOrPromise]" = field(default_factory=dict)

    def objection(self, move: str) -> str:
        """Empty for a move that does the task."""
        for pattern, why in self.traps.items():
            if fnmatchcase(move, pattern):
                return str(why)
        if fnmatchcase(move, self.goal):
            return ""
        if move == PASS:
            return gettext("You may always pass, but it gains nothing here. %(hint)s") % {
                "hint": self.hint
            }
        return str(self.hint)


@dataclass(frozen=True)
class Exercise:
    # Stands in button data, so that old buttons survive a change of order.
    name: str
    title: "StrOrPromise"
    idea: "StrOrPromise"
    start: Duel
    tasks: Sequence[Task]
    moral: "StrOrPromise"


@dataclass(frozen=True)
class Attempt:
    """An exercise after some right moves. `events` are what each brought about."""

    exercise: Exercise
    duel: Duel
    moves: tuple[str, ...] = ()
    events: tuple[Sequence[Event], ...] = ()

    @classmethod
    def at(cls, exercise: Exercise) -> Self:
        return cls(exercise, exercise.start)

    @property
    def view(self) -> View:
        return self.duel.view(LEARNER)

    @property
    def task(self) -> Task | None:
        """None once the exercise is done."""
        return next(iter(self.exercise.tasks[len(self.moves) :]), None)

    @property
    def options(self) -> list[str]:
        return legal_moves(self.view) if self.task else []

    def marches_from(self, square: Square) -> list[str]:
        return [move for move in self.options if MARCH.fullmatch(move) and move[:2] == square]

    def after(self, move: str) -> Self:
        played = turn.play(self.duel, LEARNER, move)
        duel, news = played.state, list(played.events)
        if duel.mover is TEACHER:
            # The teacher always passes, which brings on the learner's upkeep.
            answered = turn.play(duel, TEACHER, PASS)
            duel = replace(answered.state, last_march=duel.last_march)
            news += [event for event in answered.events if event["seat"] == LEARNER]
        return replace(self, duel=duel, moves=(*self.moves, move), events=(*self.events, news))

    def judge(self, moves: Sequence[str]) -> tuple[Self, str]:
        """The attempt after these, and the objection to the last if that was taken back.

        A move is spelled out, or is its `shorthand`.
        """
        if not moves:
            return self, ""
        options = self.options
        move = {str(place): each for place, each in enumerate(options)}.get(moves[0], moves[0])
        if self.task is None or move not in options:
            raise NotOffered
        if not (objection := self.task.objection(move)):
            return self.after(move).judge(moves[1:])
        if moves[1:]:
            raise NotOffered
        return self, objection

    def shorthand(self, *further: str) -> list[str]:
        """Its moves and one more, each by its place among the options at the time."""
        attempt, places = self.at(self.exercise), []
        for move in self.moves:
            places.append(attempt.options.index(move))
            attempt = attempt.after(move)
        return list(map(str, [*places, *map(self.options.index, further)]))


def arena_position(
    own: Mapping[Square, str],
    enemy: Mapping[Square, str],
    seals: tuple[str, str] = ("", ""),
    rounds_left: int = STANDARD_FULL.arena_rounds,
) -> Duel:
    """Late in a match, when the cards are over and a turn is one move. `seals` name elements."""
    arena = {
        square: Dragon(side, *CARDS[name])
        for side, dragons in ((LEARNER, own), (TEACHER, enemy))
        for square, name in dragons.items()
    }
    mine, theirs = (frozenset(map(Element, names.split())) for names in seals)
    return Duel(
        settings=STANDARD_FULL,
        arena=arena,
        seals=(mine, theirs),
        round=STANDARD_FULL.card_rounds + STANDARD_FULL.arena_rounds + 1 - rounds_left,
        last_card_round=STANDARD_FULL.card_rounds,
    )


def card_position(hand: str, discarded: str) -> Duel:
    """Early in a match, just after the last of the teacher's discards."""
    held = in_order(CARDS[name] for name in hand.split())
    unseen = tuple(card for card in CARDS.values() if card not in held) * 3
    return Duel(
        settings=STANDARD_FULL,
        hands=(held, unseen[: len(held)]),
        deck=unseen[len(held) :],
        piles=((), tuple(CARDS[name] for name in discarded.split())),
        fresh_discard=True,
        step=Step.DRAW,
        round=len(discarded.split()) + 1,
        last_card_round=len(discarded.split()) + 1,
    )

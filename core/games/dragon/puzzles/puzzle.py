"""A puzzle, with an answer to every move that its solver can make."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple, Self

from core.games.dragon.rules.arena import Arena, Dragon, Side
from core.games.dragon.rules.elements import ELEMENTS, Element
from core.games.dragon.rules.moves import PASS
from core.games.dragon.rules.rulesets import Seals
from core.games.dragon.rules.settings import STANDARD_FULL
from core.games.dragon.rules.state import Duel
from core.games.protocol import Json

FORMAT = 1
# The arena is the same from both ends, so a position that North wins is turned over.
SOLVER = Side.SOUTH
HARDEST = 10


class Theme(StrEnum):
    """What the solver cannot win in time without."""

    KILL = "kill"
    BLOCK = "block"
    REBIRTH = "rebirth"
    GROWTH = "growth"
    FUSION = "fusion"


class Answers(NamedTuple):
    """For one of the solver's turns."""

    # Every move that wins in the turns left, with the reply that lasts longest and the next
    # turn's answers. A move that gains the fifth seal has neither.
    right: Mapping[str, "tuple[str, Answers] | None"]
    # The wrong moves that each reply refutes. Any other is too slow even against a pass.
    refuted: Mapping[str, list[str]]

    def refutation(self, move: str) -> str:
        return next((reply for reply, moves in self.refuted.items() if move in moves), PASS)

    @classmethod
    def from_json(cls, saved: Any) -> "Answers":
        right, refuted = saved
        return cls(
            {move: then and (then[0], cls.from_json(then[1])) for move, then in right.items()},
            refuted,
        )


def position(arena: Arena, seals: tuple[Seals, Seals]) -> Duel:
    """The solver's arena step, just after the cards, when the count is too far off to matter."""
    cards = STANDARD_FULL.card_rounds
    return Duel(
        settings=STANDARD_FULL,
        arena=dict(sorted(arena.items())),
        seals=seals,
        mover=SOLVER,
        round=cards + 1,
        last_card_round=cards,
    )


@dataclass(frozen=True)
class Puzzle:
    start: Duel
    turns: int
    # From 1 to HARDEST.
    difficulty: int
    themes: tuple[Theme, ...]
    answers: Answers

    @property
    def id(self) -> str:
        """Made from the position alone, so that it survives mining again."""
        return hashlib.sha256(json.dumps(self._position()).encode()).hexdigest()[:8]

    @property
    def solutions(self) -> list[str]:
        return list(self.answers.right)

    def line(self, first: str | None = None) -> list[str]:
        """One way to win, with the replies."""
        moves = [first or self.solutions[0]]
        answers = self.answers
        while then := answers.right[moves[-1]]:
            reply, answers = then
            moves += [reply, next(iter(answers.right))]
        return moves

    def to_json(self) -> Json:
        """The published form, which leaves out the answers."""
        return {
            "format": FORMAT,
            "id": self.id,
            "mover": SOLVER.name.lower(),
            "turns": self.turns,
            "solutions": self.solutions,
            **self._position(),
            "themes": list(self.themes),
            "difficulty": self.difficulty,
        }

    @classmethod
    def from_json(cls, saved: Json) -> Self:
        """From the published form with `answers` added."""
        arena = {
            square: Dragon(Side[side.upper()], Element(element), level)
            for square, (side, element, level) in saved["dragons"].items()
        }
        south, north = (frozenset(map(Element, saved["seals"][side.name.lower()])) for side in Side)
        return cls(
            position(arena, (south, north)),
            saved["turns"],
            saved["difficulty"],
            tuple(map(Theme, saved["themes"])),
            Answers.from_json(saved["answers"]),
        )

    def _position(self) -> Json:
        return {
            "dragons": {
                square: [side.name.lower(), element, level]
                for square, (side, element, level) in self.start.arena.items()
            },
            "seals": {
                side.name.lower(): [each for each in ELEMENTS if each in self.start.seals[side]]
                for side in Side
            },
        }

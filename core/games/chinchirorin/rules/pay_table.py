"""A table's settings, and what each hand pays under them."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Self

from core.games.chinchirorin.rules.hands import Hand, Kind
from core.games.protocol import BadSettings, Json, whole_number

SPILL_SCALE = 10_000


@dataclass(frozen=True)
class PayTable:
    """The defaults are the original game's, with our rate and spill chance."""

    rate: int = 10
    spill_per_10000: int = 100
    shigoro: int = 2
    hifumi: int = 2
    triples: tuple[int, ...] = (10, 2, 3, 4, 5, 6)

    @classmethod
    def from_json(cls, settings: Mapping[str, Any]) -> Self:
        triples = settings.get("triples")
        if not isinstance(triples, list | tuple) or len(triples) != 6:
            raise BadSettings("triples must list six multiples")
        return cls(
            rate=whole_number("rate", settings.get("rate"), 1),
            spill_per_10000=whole_number(
                "spill_per_10000", settings.get("spill_per_10000"), 0, SPILL_SCALE
            ),
            shigoro=whole_number("shigoro", settings.get("shigoro"), 1),
            hifumi=whole_number("hifumi", settings.get("hifumi"), 1),
            triples=tuple(whole_number("each of triples", each, 1) for each in triples),
        )

    def to_json(self) -> Json:
        return asdict(self) | {"triples": list(self.triples)}

    def outright(self, hand: Hand) -> int | None:
        """The multiple that a hand wins (or, below zero, pays) whoever throws it."""
        match hand.kind:
            case Kind.PINZORO | Kind.ZOROME:
                return self.triples[hand.face - 1]
            case Kind.SHIGORO:
                return self.shigoro
            case Kind.HIFUMI:
                return -self.hifumi
            case Kind.MENASHI | Kind.SHONBEN:
                return -1
            case Kind.POINT:
                return None

    def banker_wins(self, hand: Hand) -> int | None:
        """The multiple won from each player; None when the others must throw."""
        if hand.kind is Kind.POINT:
            return {1: -1, 6: 1}.get(hand.face)
        return self.outright(hand)

    def player_wins(self, hand: Hand, banker_point: int) -> int:
        outright = self.outright(hand)
        if outright is not None:
            return outright
        return (hand.face > banker_point) - (hand.face < banker_point)

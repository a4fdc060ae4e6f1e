"""Rounds as the move log has them, and in words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from django.db.models import QuerySet
from django.utils.translation import gettext

from bot.ui.text import clauses, fill, joined
from core.db.prepared import prepared
from core.games.chinchirorin.rules.hands import SPILL, Throw, hand_of_go
from core.games.chinchirorin.rules.rounds import MAX_SEATS
from core.games.chinchirorin.words import hand_name, meanings
from core.games.protocol import By, Event
from core.models import Match, Move
from core.numbers import signed

# Enough for this round and the last at a full table.
MOVES_READ = 5 * MAX_SEATS


@dataclass(frozen=True)
class Round:
    """The `threw` events of one round so far, the banker's first, each with who made it."""

    goes: Sequence[Event]

    @property
    def number(self) -> int:
        return int(self.goes[0]["round"])

    @property
    def banker(self) -> int:
        return int(self.goes[0]["seat"])

    @property
    def settled_by_banker(self) -> bool:
        return bool(self.goes[0]["paid"])

    @property
    def timed_out(self) -> list[int]:
        return [go["seat"] for go in self.goes if go["by"] == By.CLOCK]

    @property
    def gains(self) -> dict[int, int]:
        """Of each seat that paid or was paid."""
        gains: dict[int, int] = {}
        for payer, payee, amount in (row for go in self.goes for row in go["paid"]):
            gains[payer] = gains.get(payer, 0) - amount
            gains[payee] = gains.get(payee, 0) + amount
        return gains

    def title(self, names: Sequence[str]) -> str:
        return fill(
            gettext("Round %(round)d · 🏦 %(name)s: <b>%(hand)s</b>"),
            round=self.number,
            name=names[self.banker],
            hand=glossed_hand(self.goes[0]["throws"]),
        )

    def result_of(self, seat: int, rate: int) -> str:
        """A seat's hand, multiple and payment; empty while it has none."""
        gain = self.gains.get(seat)
        if seat == self.banker:
            return "" if gain is None else signed(gain)
        go = next((go for go in self.goes if go["seat"] == seat), None)
        hand = glossed_hand(go["throws"]) if go else ""
        if gain:
            return joined([hand, f"×{abs(gain) // rate}:\N{NO-BREAK SPACE}{signed(gain)}"], " ")
        return fill(gettext("%(hand)s: a tie"), hand=hand) if go else ""

    def payments(self, names: Sequence[str]) -> str:
        """What the banker's opponents won or paid."""
        gains = {seat: gain for seat, gain in self.gains.items() if seat != self.banker}
        if len(gains) > 1 and len(self.goes) == 1:
            each = signed(next(iter(gains.values())))
            return fill(gettext("each player %(points)s"), points=each)
        return clauses(f"{names[seat]} {signed(gain)}" for seat, gain in gains.items())

    def summary(self, names: Sequence[str]) -> str:
        return joined([self.title(names), self.payments(names)], " · ")


def rounds_in(log: Iterable[tuple[str, Sequence[Event]]]) -> list[Round]:
    """From each move's maker and events. A round whose start is cut off is left out."""
    goes = ({**each, "by": by} for by, events in log for each in events if each["kind"] == "threw")
    rounds = [Round(list(same)) for _, same in groupby(goes, lambda go: go["round"])]
    return [each for each in rounds if each.goes[0]["banking"]]


def latest_rounds(match: Match) -> list[Round]:
    return rounds_in(_log(match.pk, match.move_count - MOVES_READ, match.move_count))


@prepared
def _log(match_id: int, after: int, last: int) -> QuerySet[Move, tuple[str, list[Event]]]:
    moves = Move.objects.filter(match=match_id, number__gt=after, number__lte=last)
    return moves.order_by("number").values_list("by", "events")


def glossed_hand(throws: Sequence[Throw], with_dice: bool = True) -> str:
    """Its name, with its dice and what a Japanese name means."""
    hand = hand_of_go(throws)
    dice = throws_text(throws[-1:]) if with_dice and throws[-1] != SPILL else ""
    gloss = clauses([dice, meanings().get(hand.kind)])
    return f"{hand_name(hand)} ({gloss})" if gloss else hand_name(hand)


def throws_text(throws: Sequence[Throw]) -> str:
    return " → ".join(gettext("spilled") if each == SPILL else "-".join(each) for each in throws)

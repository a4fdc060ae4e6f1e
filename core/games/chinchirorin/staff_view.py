"""What staff pages ask of Chinchirorin: a card's effects, and the dice lately thrown."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from django.db.models import QuerySet

from core.games.chinchirorin.rates import FIGURES, pay_table_of
from core.games.chinchirorin.rules.hands import SPILL, Hand, Kind
from core.games.chinchirorin.rules.odds import odds
from core.games.chinchirorin.rules.pay_table import SPILL_SCALE, PayTable
from core.games.chinchirorin.rules.rounds import MAX_SEATS
from core.games.staff_view import WORST_AT_HIGHEST, WORST_ROUND, Effects, StaffView
from core.models import Match, Move, RateVersion

HAND_NAMES = {
    Kind.PINZORO: "1-1-1",
    Kind.ZOROME: "{0}-{0}-{0}",
    Kind.SHIGORO: "4-5-6",
    Kind.POINT: "Point {0}",
    Kind.MENASHI: "No hand",
    Kind.SHONBEN: "Spill",
    Kind.HIFUMI: "1-2-3",
}

DICE_MATCHES = 200
FACES = "123456"
# Fair dice exceed this chi-square (five degrees of freedom) once in a thousand samples.
SUSPICIOUS = 20.515


def effects(version: RateVersion) -> Effects:
    table = pay_table_of(version)
    exact = odds(table)
    rate, highest = version.default_rate, version.highest_rate

    def costs(rate: int) -> dict[str, str]:
        return {
            "Rate": f"{rate:,}",
            "A player": f"{exact.worst_for_player * rate:,}",
            "The banker, per opponent": f"{exact.worst_for_banker * rate:,}",
            f"The banker, at a table of {MAX_SEATS}": (
                f"{exact.worst_for_banker * rate * (MAX_SEATS - 1):,}"
            ),
        }

    edge = "What the banker gains on average from each opponent in a round. Minus is a loss."
    return {
        ("The banker’s edge", edge): {
            "As a share of the rate": _percent(exact.banker_edge),
            "In points, at the default rate": _decimal(exact.banker_edge * rate, 2),
            "Rounds in which the bank passes": _percent(exact.bank_passes),
        },
        WORST_ROUND: costs(rate),
        WORST_AT_HIGHEST: costs(highest),
        ("Each hand’s odds", "How often a go of up to three throws ends so, and what it pays."): {
            HAND_NAMES[hand.kind].format(hand.face): f"{_percent(chance)}{_pays(table, hand)}"
            for hand, chance in exact.hands.items()
        },
    }


def _pays(table: PayTable, hand: Hand) -> str:
    multiple = table.outright(hand)
    if multiple is None:
        return ""
    return f", {'wins' if multiple > 0 else 'pays'} ×{abs(multiple)}"


def _percent(share: Fraction) -> str:
    return f"{_decimal(share * 100, 2)}%"


def _decimal(number: Fraction, places: int) -> str:
    return f"{float(round(number, places)):,.{places}f}".replace("-", "−")


@dataclass(frozen=True)
class DiceTally:
    faces: dict[str, int]
    spills: int
    expected_spills: float
    most_matches: int = DICE_MATCHES

    @property
    def dice(self) -> int:
        return sum(self.faces.values())

    @property
    def expected(self) -> float:
        return self.dice / len(FACES)

    @property
    def looks_fair(self) -> bool:
        strays = sum((count - self.expected) ** 2 for count in self.faces.values())
        return strays <= SUSPICIOUS * self.expected


class DiceStaffView(StaffView):
    figures = FIGURES
    figures_note = "Multiples of the rate. A spill is a die leaving the bowl, which loses the go."

    def effects(self, version: RateVersion) -> Effects:
        return effects(version)

    def chance_tally(self, newest_first: QuerySet[Match]) -> DiceTally:
        return tally_dice(newest_first)


def tally_dice(newest_first: QuerySet[Match]) -> DiceTally:
    rules = dict(newest_first.values_list("pk", "rules")[:DICE_MATCHES])
    faces: Counter[str] = Counter()
    spills, expected_spills = 0, 0.0
    for match, throws in Move.objects.filter(match__in=rules).values_list("match", "throws"):
        spills += throws.count(SPILL)
        expected_spills += len(throws) * rules[match]["spill_per_10000"] / SPILL_SCALE
        faces.update("".join(throw for throw in throws if throw != SPILL))
    return DiceTally({face: faces[face] for face in FACES}, spills, expected_spills)

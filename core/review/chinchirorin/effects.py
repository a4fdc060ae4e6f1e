"""What a set of figures does to the game, from the engine's own enumeration."""

from fractions import Fraction

from core.games.chinchirorin.hands import Hand, Kind
from core.games.chinchirorin.odds import odds
from core.games.chinchirorin.pay_table import PayTable
from core.games.chinchirorin.rules import MAX_SEATS
from core.models import RateVersion
from core.review.base import WORST_AT_HIGHEST, WORST_ROUND, Effects

HAND_NAMES = {
    Kind.PINZORO: "1-1-1",
    Kind.ZOROME: "{0}-{0}-{0}",
    Kind.SHIGORO: "4-5-6",
    Kind.POINT: "Point {0}",
    Kind.MENASHI: "No hand",
    Kind.SHONBEN: "Spill",
    Kind.HIFUMI: "1-2-3",
}


def effects(version: RateVersion) -> Effects:
    table = version.pay_table()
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

from fractions import Fraction

import pytest

from core.games.chinchirorin.rules.hands import Hand, Kind
from core.games.chinchirorin.rules.odds import odds
from core.games.chinchirorin.rules.pay_table import PayTable


def test_the_odds_without_spills_are_exact():
    found = odds(PayTable(spill_per_10000=0))
    assert found.banker_edge == Fraction(629, 10368)
    assert found.bank_passes == Fraction(85, 288)
    assert found.hands[Hand(Kind.MENASHI)] == Fraction(1, 8)


@pytest.mark.parametrize(
    ("spills", "edge", "passes"),
    [
        (100, "5.2444%", "30.6165%"),
        (200, "4.4034%", "31.7091%"),
        (10_000, "-100.0000%", "100.0000%"),
    ],
)
def test_spills_wear_down_the_bankers_edge(spills, edge, passes):
    found = odds(PayTable(spill_per_10000=spills))
    assert f"{float(found.banker_edge):.4%}" == edge
    assert f"{float(found.bank_passes):.4%}" == passes
    assert sum(found.hands.values()) == 1


def test_the_worst_round_follows_the_pay_table():
    found = odds(PayTable(hifumi=20))
    assert (found.worst_for_player, found.worst_for_banker) == (20, 20)
    assert odds(PayTable()).worst_for_player == 10

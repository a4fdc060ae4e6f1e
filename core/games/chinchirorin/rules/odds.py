"""Exact odds, by enumerating all 216 throws."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from core.games.chinchirorin.rules.hands import HANDS, THROWS_IN_A_GO, Hand, Kind, hand_of_throw
from core.games.chinchirorin.rules.pay_table import SPILL_SCALE, PayTable

ALL_THROWS = tuple("".join(dice) for dice in product("123456", repeat=3))


@dataclass(frozen=True)
class Odds:
    # The chance that a go ends in each hand, best hand first.
    hands: dict[Hand, Fraction]
    # The banker's expected gain per opponent and round, in rates.
    banker_edge: Fraction
    bank_passes: Fraction
    # The most that one round can cost, in rates: a player, and the banker per opponent.
    worst_for_player: int
    worst_for_banker: int


def hand_odds(spill_per_10000: int) -> dict[Hand, Fraction]:
    spill = Fraction(spill_per_10000, SPILL_SCALE)
    counts = Counter(map(hand_of_throw, ALL_THROWS))
    one_throw = {hand: (1 - spill) * count / len(ALL_THROWS) for hand, count in counts.items()}
    one_throw[Hand(Kind.SHONBEN)] = spill
    undecided = one_throw.pop(None)
    tries = sum(undecided**before for before in range(THROWS_IN_A_GO))
    return {
        hand: undecided**THROWS_IN_A_GO if hand.kind is Kind.MENASHI else one_throw[hand] * tries
        for hand in HANDS
    }


def odds(table: PayTable) -> Odds:
    hands = hand_odds(table.spill_per_10000)
    gains: list[tuple[int, Fraction]] = []
    passes = Fraction(0)
    for hand, chance in hands.items():
        gain = table.banker_wins(hand)
        if gain is None:
            gains += [(-table.player_wins(h, hand.face), chance * c) for h, c in hands.items()]
        else:
            gains.append((gain, chance))
            passes += chance if gain < 0 else 0
    possible = [gain for gain, chance in gains if chance]
    return Odds(
        hands=hands,
        banker_edge=sum((gain * chance for gain, chance in gains), Fraction(0)),
        bank_passes=passes,
        worst_for_player=max(0, *possible),
        worst_for_banker=-min(0, *possible),
    )

"""The dice that were lately thrown, against what fair dice would give."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import QuerySet

from core.games.chinchirorin.hands import SPILL
from core.games.chinchirorin.pay_table import SPILL_SCALE
from core.models import Match, Move

DICE_MATCHES = 200
FACES = "123456"
# Fair dice exceed this chi-square (five degrees of freedom) once in a thousand samples.
SUSPICIOUS = 20.515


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


def tally_dice(newest_first: QuerySet[Match]) -> DiceTally:
    rules = dict(newest_first.values_list("pk", "rules")[:DICE_MATCHES])
    faces: Counter[str] = Counter()
    spills, expected_spills = 0, 0.0
    for match, throws in Move.objects.filter(match__in=rules).values_list("match", "throws"):
        spills += throws.count(SPILL)
        expected_spills += len(throws) * rules[match]["spill_per_10000"] / SPILL_SCALE
        faces.update("".join(throw for throw in throws if throw != SPILL))
    return DiceTally({face: faces[face] for face in FACES}, spills, expected_spills)

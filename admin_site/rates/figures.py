"""What a set of figures does to the games, one version beside another."""

from decimal import Decimal
from typing import NamedTuple

from core.games.registry import POLICIES
from core.games.staff_view import Effects
from core.models import RateVersion
from core.models.dragon_figures import levels_of
from core.models.rates import MULTIPLES
from core.rates.history import differences

SPILL = "spill_per_10000"
DEALT = "quick_dealt"

LABELS = {
    "default_rate": "Default rate",
    "lowest_rate": "Lowest rate",
    "highest_rate": "Highest rate",
    **{f"triple_{face}": f"{face}-{face}-{face} wins" for face in range(1, 7)},
    "shigoro": "4-5-6 wins",
    "hifumi": "1-2-3 pays",
    SPILL: "Spill chance",
    "five_towers": "Five towers",
    **{
        f"{length}_{name}": f"{length.title()}: {name.replace('_', ' ')}"
        for length in ("full", "quick")
        for name in ("card_rounds", "arena_rounds", "growth_cap")
    },
    DEALT: "Quick: triples dealt",
}


class Line(NamedTuple):
    label: str
    # One value for each version that is shown.
    values: list[str]

    @property
    def changed(self) -> bool:
        return len(set(self.values)) > 1


class Section(NamedTuple):
    title: str
    note: str
    lines: list[Line]


def effect(*versions: RateVersion) -> list[Section]:
    columns = [_figures(version) for version in versions]
    return [
        Section(*heading, [Line(label, [c[heading][label] for c in columns]) for label in lines])
        for heading, lines in columns[0].items()
    ]


def _figures(version: RateVersion) -> Effects:
    merged: Effects = {}
    for policy in POLICIES.values():
        for heading, lines in policy.presentation.staff_view.effects(version).items():
            merged.setdefault(heading, {}).update(lines)
    return merged


def spill_percent(per_10000: int) -> Decimal:
    return Decimal(per_10000) / 100


def worded(name: str, value: int) -> str:
    if name == SPILL:
        return f"{spill_percent(value)}%"
    if name == DEALT:
        return ", ".join(str(level) for level in levels_of(value))
    return f"×{value}" if name in MULTIPLES else f"{value:,}"


def change(name: str, old: int, new: int) -> str:
    return f"{LABELS[name]}: {worded(name, old)} → {worded(name, new)}"


def changes(old: RateVersion | None, new: RateVersion) -> list[str]:
    return [change(name, *pair) for name, pair in differences(old, new).items()] if old else []

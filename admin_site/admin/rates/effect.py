"""What a set of figures does to the games, one version beside another."""

from typing import NamedTuple

from core.models import RateVersion
from core.policies.registry import POLICIES
from core.review.base import Effects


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
        for heading, lines in policy.review.effects(version).items():
            merged.setdefault(heading, {}).update(lines)
    return merged

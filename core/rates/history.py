"""A card's versions, in the order in which they take effect.

The version with the latest start that has passed is in force; of two with one start, the later
saved. Versions are never changed, so a scheduled one is called off by another with the same start
that repeats the figures before it.
"""

import re
from collections.abc import Iterable
from datetime import datetime

from core.models import RateVersion
from core.models.rates import FIGURES

Figures = dict[str, int]

# The reason of a version that is there only to call another off.
CALLS_OFF = "Calls off version {}: version {} carries on."
_CALLS_OFF = re.compile(CALLS_OFF.format(r"(\d+)", r"\d+"))


def figures_of(version: RateVersion) -> Figures:
    return {name: getattr(version, name) for name in FIGURES}


def differences(old: RateVersion, new: RateVersion) -> dict[str, tuple[int, int]]:
    before, after = figures_of(old), figures_of(new)
    return {name: (before[name], after[name]) for name in FIGURES if before[name] != after[name]}


class History:
    def __init__(self, versions: Iterable[RateVersion]) -> None:
        self.versions = {v.number: v for v in sorted(versions, key=lambda v: v.number)}
        self.last_number = max(self.versions, default=0)
        self._by_start = {version.starts_at: version for version in self.versions.values()}
        self.timeline = [self._by_start[start] for start in sorted(self._by_start)]

    def at(self, moment: datetime) -> RateVersion | None:
        return next((v for v in reversed(self.timeline) if v.starts_at <= moment), None)

    def before(self, version: RateVersion) -> RateVersion | None:
        """The version from which this one takes over."""
        return next((v for v in reversed(self.timeline) if v.starts_at < version.starts_at), None)

    def replacement(self, version: RateVersion) -> RateVersion | None:
        """The version that took this one's start, so that it never comes into force."""
        holder = self._by_start[version.starts_at]
        return None if holder == version else holder

    def changes_after(self, moment: datetime) -> list[RateVersion]:
        """What admins have scheduled and not called off, soonest first.

        One that changes nothing at present counts too: it will undo any change put before it.
        """
        return [v for v in self.timeline if v.starts_at > moment and not self.only_calls_off(v)]

    def only_calls_off(self, version: RateVersion) -> bool:
        named = _CALLS_OFF.fullmatch(version.reason)
        other = self.versions.get(int(named[1])) if named else None
        return bool(other and other != version and other.starts_at == version.starts_at)

    def changes_from(self, start: datetime) -> list[RateVersion]:
        """Like `changes_after`, with one that has this very start."""
        return self.changes_after(start - datetime.resolution)

"""What staff pages ask of a game, in English. A game overrides only what differs."""

from collections.abc import Mapping
from typing import Protocol

from django.db.models import QuerySet

from core.models import Match, Move, RateVersion

# A title and its note. Games that use the same heading share a table.
Heading = tuple[str, str]
Effects = dict[Heading, dict[str, str]]

WORST_ROUND = ("The most that one round can cost", "In points, at the default rate.")
WORST_AT_HIGHEST = ("The most at the highest rate", "In points.")


class ChanceTally(Protocol):
    """How often each face has come up, and how often each should have."""

    @property
    def faces(self) -> Mapping[str, int]: ...

    @property
    def expected(self) -> float: ...


class StaffView:
    # For labels, where the game's title is long.
    short_title = ""
    # The fields of a rate version that the game is played by, and the editor's note on them.
    figures: tuple[str, ...] = ()
    figures_note = ""

    def figures_in(self, match: Match) -> tuple[str, ...]:
        """Those that bear on this match."""
        return self.figures

    def effects(self, version: RateVersion) -> Effects:
        """What a version's figures do to the game."""
        return {}

    def chance_tally(self, newest_first: QuerySet[Match]) -> ChanceTally | None:
        """For the home page, which shows it with the template `NAME/tally.html`."""
        return None

    def hides_maker(self, move: Move) -> bool:
        """Whether who made a live match's move, and when, would give a secret away."""
        return False

    def hides_time(self, move: Move) -> bool:
        return False

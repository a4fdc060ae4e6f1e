"""Five Elements Dragon, for staff."""

from core.games.protocol import By
from core.models import Move, RateVersion
from core.review.base import WORST_AT_HIGHEST, WORST_ROUND, Effects, Review


class DuelReview(Review):
    short_title = "Dragon"
    figures = ("five_towers",)
    figures_note = "An ordinary win pays the rate once."

    def effects(self, version: RateVersion) -> Effects:
        rates = {WORST_ROUND: version.default_rate, WORST_AT_HIGHEST: version.highest_rate}
        return {
            heading: {"The loser of a Dragon duel": f"{version.five_towers * rate:,}"}
            for heading, rate in rates.items()
        }

    def hides_maker(self, move: Move) -> bool:
        """That a discard was the only one possible would give away the rest of the hand."""
        return move.move.startswith("discard") and move.by in (By.PLAYER, By.AUTO)

    def hides_time(self, move: Move) -> bool:
        """It has the time of the move before, which would show whether a discard took any."""
        return move.by == By.AUTO

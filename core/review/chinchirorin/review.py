"""What staff pages ask of Chinchirorin."""

from django.db.models import QuerySet

from core.models import Match, RateVersion
from core.review.base import Effects, Review
from core.review.chinchirorin.effects import effects
from core.review.chinchirorin.tally import DiceTally, tally_dice


class DiceReview(Review):
    figures = (*(f"triple_{face}" for face in range(1, 7)), "shigoro", "hifumi", "spill_per_10000")
    figures_note = "Multiples of the rate. A spill is a die leaving the bowl, which loses the go."

    def effects(self, version: RateVersion) -> Effects:
        return effects(version)

    def chance_tally(self, newest_first: QuerySet[Match]) -> DiceTally:
        return tally_dice(newest_first)

from django.db import models

from core.models.matches import Match, unguessable
from core.models.players import Player


class Offer(models.Model):
    """How a direct duel's lobby is to get its second player. The lobby holds the terms."""

    class Kind(models.TextChoices):
        SEARCH = "search"
        INVITATION = "invitation"
        REMATCH = "rematch"
        # To someone who has shared a result.
        CHALLENGE = "challenge"

    match = models.OneToOneField(Match, models.CASCADE, related_name="offer")
    kind = models.CharField(max_length=12, choices=Kind)
    # What accepts it. Not the match's slug, so a link that gets about opens no replay.
    token = models.CharField(max_length=32, unique=True, default=unguessable, editable=False)
    # Once a friend has had to wait: the seat that is asked, when the other was last ready, and
    # the friend's luck.
    awaited = models.PositiveSmallIntegerField(null=True, blank=True)
    ready_at = models.DateTimeField(null=True, blank=True)
    luck = models.CharField(max_length=64, blank=True, default="", db_default="")

    def __str__(self) -> str:
        return f"Offer of match {self.match_id}"


class Avoidance(models.Model):
    """One player will not meet another again, outside groups."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="avoidances")
    avoided = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "avoided"], name="one_avoidance")]

    def __str__(self) -> str:
        return f"Avoidance {self.pk}"

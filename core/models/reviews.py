from django.db import models
from django.db.models import Q
from django.utils import timezone

from core.models.matches import Match
from core.models.players import Player


class Review(models.Model):
    """A finished match's review, from the moment that someone asks for it."""

    match = models.OneToOneField(Match, models.CASCADE, related_name="+")
    # Whose limit it counts against, until it no longer does.
    asker = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    asked_at = models.DateTimeField(default=timezone.now)
    # The seats whose private chats wait for it, and null for the match's group.
    awaited_by = models.JSONField(default=list)

    # When the scan should next hand it to a worker. Empty once it is made, or has failed.
    due_at = models.DateTimeField(null=True, default=timezone.now)
    starts = models.PositiveSmallIntegerField(default=0)
    percent = models.PositiveSmallIntegerField(default=0)
    # As the game's `Reviewer` made it.
    content = models.JSONField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["id"], condition=Q(due_at__isnull=False), name="reviews_waiting")
        ]

    def __str__(self) -> str:
        return f"Review of match {self.match_id}"

    @property
    def has_failed(self) -> bool:
        return self.content is None and self.due_at is None

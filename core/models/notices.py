from typing import Any

from django.db import models
from django.utils import timezone

from core.db.notifications import notify_here
from core.models.groups import Group
from core.models.matches import Match
from core.models.players import Player

# Tells a sender in the same process that there is news to word.
NEWS_CHANNEL = "news"


class NoticeKind(models.TextChoices):
    TURN = "turn"
    REMINDER = "reminder"
    CASE_OPENED = "case_opened"
    CASE_DECIDED = "case_decided"
    MATCHES_VOIDED = "matches_voided"
    POINTS_CORRECTED = "points_corrected"
    FORGOTTEN = "forgotten"
    SEASON_OVER = "season_over"
    TABLE_OPENED = "table_opened"
    TOURNAMENT = "tournament"
    # A direct duel or its lobby wants its messages, which only the bot can put up.
    DIRECT = "direct"
    # Of an invitation.
    READY = "ready"
    DECLINED = "declined"
    REVIEW = "review"


class _Notices(models.Manager["Notice"]):
    def bulk_create(self, *args: Any, **kwargs: Any) -> "list[Notice]":
        created = super().bulk_create(*args, **kwargs)
        notify_here(NEWS_CHANNEL)
        return created


class Notice(models.Model):
    """One-off news, which the bot words and sends."""

    kind = models.CharField(max_length=16, choices=NoticeKind)
    # Where to say it. Without a group it goes to the player's private chat.
    group = models.ForeignKey(Group, models.CASCADE, null=True, blank=True, related_name="+")
    topic = models.BigIntegerField(null=True, blank=True)
    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="+")
    match = models.ForeignKey(Match, models.CASCADE, null=True, blank=True, related_name="+")
    # News about one turn is dropped once that turn is over.
    turn = models.PositiveIntegerField(null=True, blank=True)
    facts = models.JSONField(default=dict, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    objects = _Notices()

    def __str__(self) -> str:
        return f"Notice of {self.kind}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        super().save(*args, **kwargs)
        notify_here(NEWS_CHANNEL)

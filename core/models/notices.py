from django.db import models
from django.utils import timezone

from core.models.groups import Group
from core.models.matches import Match
from core.models.players import Player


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

    def __str__(self) -> str:
        return f"Notice of {self.kind}"

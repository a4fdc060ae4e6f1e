from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import Q
from django.utils import timezone

from core.models.groups import Group
from core.models.matches import Match, unguessable
from core.models.players import Player


class Season(models.Model):
    """A stretch of a group's play with a table of its own, in which everyone starts level."""

    class Status(models.TextChoices):
        # Shown to the admin, who has yet to tap Start.
        DRAFT = "draft"
        RUNNING = "running"
        FINISHED = "finished"
        CANCELLED = "cancelled"

    group = models.ForeignKey(Group, models.PROTECT, related_name="seasons")
    topic = models.BigIntegerField(null=True, blank=True)
    name = models.CharField(max_length=80)
    games = models.JSONField()
    # Its end starts the next, for the following month.
    monthly = models.BooleanField(default=False)
    status = models.CharField(max_length=10, choices=Status, default=Status.DRAFT)
    slug = models.CharField(max_length=32, unique=True, default=unguessable, editable=False)

    # When the admin started it, or the first of its series. No earlier match counts.
    opened_at = models.DateTimeField(default=timezone.now)
    starts_at = models.DateTimeField(default=timezone.now)
    ends_at = models.DateTimeField()
    # Its own, so that a group's later move changes neither its month nor its last day.
    time_zone = models.CharField(max_length=64, blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["ends_at"], condition=Q(status="running"), name="seasons_due")
        ]

    def __str__(self) -> str:
        if not self.monthly:
            return self.name
        # After a move to another zone, its start may lie in the month before.
        middle = self.starts_at + (self.ends_at - self.starts_at) / 2
        return f"{self.name} {middle.astimezone(self.zone):%Y-%m}"

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone) if self.time_zone else self.group.zone


class SeasonMatch(models.Model):
    """A match that counts in a season."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="counted")
    match = models.OneToOneField(Match, models.CASCADE, related_name="+")
    # Its day in the group's time zone, and its players' ids in order.
    day = models.DateField()
    people = models.CharField(max_length=255)
    # What it has added to the scores, by player id.
    points = models.JSONField(default=dict)

    class Meta:
        indexes = [models.Index(fields=["season", "day", "people"], name="season_meetings")]

    def __str__(self) -> str:
        return f"Match {self.match_id} of season {self.season_id}"


class SeasonScore(models.Model):
    """The sum of a player's counted matches of one game. `audit` checks it against the ledger."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="scores")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    game = models.CharField(max_length=16)
    points = models.BigIntegerField(default=0)
    matches = models.IntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["season", "player", "game"], name="one_season_score")
        ]

    def __str__(self) -> str:
        return f"Score {self.pk}"

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext

from core.models.groups import Group

# A new player's skill of 25 shows as a rating of 1000.
RATING_SCALE = 40


class PanelPlace(models.TextChoices):
    GROUP = "group"
    PRIVATE = "private"


class Player(models.Model):
    # Empty, like the name, once the player has asked to be forgotten.
    telegram_id = models.BigIntegerField(unique=True, null=True, blank=True)
    name = models.CharField(max_length=160, blank=True)
    # A keyed hash, by which the username is found in what others wrote. Empty if not known.
    username_hash = models.CharField(max_length=64, default="", db_default="", editable=False)
    language = models.CharField(max_length=8, default="en")
    panel_place = models.CharField(max_length=8, choices=PanelPlace, default=PanelPlace.GROUP)
    skill = models.FloatField(default=25.0)
    uncertainty = models.FloatField(default=25 / 3)
    # What voided duels, their own or others', have done to the rating, and when last.
    rerated_by = models.IntegerField(default=0, db_default=0)
    rerated_at = models.DateTimeField(null=True, blank=True)
    # Set while a request to be forgotten waits for a match or a case.
    forget_requested_at = models.DateTimeField(null=True, blank=True)
    # Where to say that it is done.
    forget_asked_in = models.ForeignKey(
        Group, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    forget_topic = models.BigIntegerField(null=True, blank=True)
    forgotten_at = models.DateTimeField(null=True, blank=True, editable=False)
    # For a while after that: a keyed hash of the Telegram id, and who they have come back as.
    fingerprint = models.CharField(
        max_length=64, default="", db_default="", db_index=True, editable=False
    )
    successor = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, editable=False, related_name="+"
    )
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            models.Index(
                fields=["forget_requested_at"],
                condition=models.Q(forget_requested_at__isnull=False),
                name="players_to_forget",
            )
        ]

    def __str__(self) -> str:
        return self.name or f"{self.unnumbered_name} #{self.pk}"

    @property
    def unnumbered_name(self) -> str:
        return self.name or gettext("Former player")

    @property
    def is_recognised(self) -> bool:
        """Whether a ban or an Avoid can still reach the person."""
        return self.telegram_id is not None or bool(self.fingerprint)

    @property
    def first_name(self) -> str:
        """One word, so it never reaches into the last name."""
        return self.name.split()[0] if self.name.strip() else str(self)

    @property
    def rating(self) -> int:
        return round(self.skill * RATING_SCALE)

    @property
    def selves(self) -> models.QuerySet["Player"]:
        """This player, and those that they were until lately forgotten. A limit counts them all."""
        return selves_of(self.pk)


def selves_of(player_id: int) -> models.QuerySet[Player]:
    return Player.objects.filter(models.Q(pk=player_id) | models.Q(successor=player_id))


class FormerName(models.Model):
    """What a player was called, so that forgetting can tell a mention of them from other words."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="former_names")
    name = models.CharField(max_length=160)
    username_hash = models.CharField(max_length=64, blank=True)
    until = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Former name {self.pk}"


class CoolingOff(models.Model):
    """Someone who was forgotten while behind on points plays only for fun until then."""

    # A keyed hash of the Telegram id. Nothing links it to the player that they were.
    fingerprint = models.CharField(max_length=64, unique=True, editable=False)
    until = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Cooling-off {self.pk}"

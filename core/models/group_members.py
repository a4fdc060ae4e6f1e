"""What a group keeps about its members. A group's upgrade may merge rows, so none is unique."""

from django.db import models
from django.utils import timezone

from core.models.groups import Group
from core.models.players import Player


class SeenMember(models.Model):
    """Whose username this is, since Telegram does not tell a bot. They need not be a player."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="seen_members")
    telegram_id = models.BigIntegerField(db_index=True)
    # A keyed hash: enough to recognise the username, and no list of them.
    username_hash = models.CharField(max_length=64, db_index=True)
    seen_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        db_table = "core_sighting"

    def __str__(self) -> str:
        return f"Sighting {self.pk}"


class Bar(models.Model):
    """A group's admins keep a member out of its games."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="bars")
    player = models.ForeignKey(Player, models.PROTECT, related_name="bars")
    # A keyed hash of the Telegram id, so that it outlasts being forgotten.
    fingerprint = models.CharField(max_length=64, db_index=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Bar {self.pk}"


class Subscription(models.Model):
    """A player wants a private message when a table opens in a group."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="subscriptions")
    player = models.ForeignKey(Player, models.CASCADE, related_name="subscriptions")
    always = models.BooleanField(default=False)
    # They have since written in private chat, so the bot can reach them.
    confirmed = models.BooleanField(default=False)
    told_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Subscription {self.pk}"

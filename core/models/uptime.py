"""What the clocks need to know of the bot, so that no one loses on time because of us."""

from django.db import models
from django.db.models import Q
from django.utils import timezone


class Role(models.TextChoices):
    BOT = "bot"
    WORKER = "worker"
    BEAT = "beat"


# It pulses too, but is no `Role`: play in the chat goes on without it.
WEB = "web"


class Pulse(models.Model):
    """When a role last showed life. The bot's says: all sent before this moment is stored."""

    role = models.CharField(max_length=8, choices=[*Role.choices, (WEB, "Web")], primary_key=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.role


class Outage(models.Model):
    """A stretch in which the bot was not listening, or no web process was serving."""

    role = models.CharField(max_length=8, default=Role.BOT.value, db_default=Role.BOT.value)
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Outage {self.pk}"


class Arrival(models.Model):
    """Something sent to the bot, stored before it is confirmed.

    Once handled, only the key remains, to recognise a repeat.
    """

    key = models.CharField(max_length=64, unique=True)
    # Text, not JSON: the database must take whatever came, readable or not.
    payload = models.TextField(blank=True)
    chat_id = models.BigIntegerField(null=True, blank=True)
    sender_id = models.BigIntegerField(null=True, blank=True)
    received_at = models.DateTimeField(default=timezone.now, db_index=True)
    handled = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["sender_id"], condition=Q(handled=False), name="arrivals_waiting")
        ]

    def __str__(self) -> str:
        return self.key

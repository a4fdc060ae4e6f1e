"""What the clocks need to know of the bot, so that no one loses on time because of us."""

from django.db import models


class Role(models.TextChoices):
    BOT = "bot"
    WORKER = "worker"
    BEAT = "beat"


# It pulses too, but is no `Role`: play in the chat goes on without it.
WEB = "web"


class Heartbeat(models.Model):
    """When a role last showed life. The bot's says: all sent before this moment is stored."""

    role = models.CharField(max_length=8, choices=[*Role.choices, (WEB, "Web")], primary_key=True)
    at = models.DateTimeField()

    class Meta:
        db_table = "core_pulse"

    def __str__(self) -> str:
        return self.role


class Outage(models.Model):
    """A stretch in which the bot was not listening, or no web process was serving."""

    role = models.CharField(max_length=8, default=Role.BOT.value, db_default=Role.BOT.value)
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Outage {self.pk}"

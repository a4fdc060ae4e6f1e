"""What Telegram has sent the bot."""

from django.db import models
from django.db.models import Q
from django.utils import timezone


class StoredUpdate(models.Model):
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
        db_table = "core_arrival"
        indexes = [
            models.Index(fields=["sender_id"], condition=Q(handled=False), name="arrivals_waiting")
        ]

    def __str__(self) -> str:
        return self.key

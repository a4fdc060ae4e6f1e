"""Working out, in webhook mode, up to when everything sent to the bot has been stored.

An empty queue at Telegram proves it. A busy bot's queue may never be empty, but updates are
numbered in sequence: if N are pending, none sent so far is numbered more than N above the highest
stored. Once every number up to that one is stored too, the proof is as good.
"""

from collections import deque
from datetime import datetime, timedelta

from django.db.models import QuerySet

from core.health import system_clock
from core.models import StoredUpdate

# Telegram drops a tap that it could not deliver in this time, so its number never comes.
TAP_LIFE = timedelta(seconds=150)
# Updates overtake each other by no more than the connections that a webhook can have.
OVERTAKING = 100
LOOKS_KEPT = 600


class Watermark:
    def __init__(self, bot_id: int) -> None:
        self._prefix = f"{bot_id}:"
        self._empty_at: datetime | None = None
        # For each look at the queue: when, and the highest number that can have been in it.
        self._looks: deque[tuple[datetime, int]] = deque(maxlen=LOOKS_KEPT)

    def heard_until(self, asked_at: datetime, pending: int) -> datetime | None:
        """Takes the length of Telegram's queue, and the moment just before it was asked for."""
        if system_clock.is_ahead(self._looks[-1][0] if self._looks else self._empty_at, asked_at):
            self._looks.clear()
            self._empty_at = None
        if not pending:
            self._looks.clear()
            self._empty_at = asked_at
            return asked_at

        settled_at = max(asked_at - TAP_LIFE, self._empty_at or asked_at - TAP_LIFE)
        stored_updates = StoredUpdate.objects.filter(key__startswith=self._prefix).order_by(
            "-received_at"
        )
        settled = self._numbers(stored_updates.filter(received_at__lt=settled_at)[:OVERTAKING])
        recent = self._numbers(stored_updates.filter(received_at__gte=settled_at))
        if not recent:
            return None
        self._looks.append((asked_at, max(settled | recent) + pending))

        unbroken = max(settled) if settled else min(recent)
        while unbroken + 1 in recent:
            unbroken += 1
        proven = [at for at, highest in self._looks if highest <= unbroken]
        return max(proven, default=None)

    def _numbers(self, stored_updates: QuerySet[StoredUpdate]) -> set[int]:
        keys = stored_updates.values_list("key", flat=True)
        return {int(key.removeprefix(self._prefix)) for key in keys}

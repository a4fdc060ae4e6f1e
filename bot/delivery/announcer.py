"""Choosing which group gets an announcement next: one at a time, and behind play."""

import time
from datetime import datetime, timedelta

from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from bot.messages import queue, tracking
from core.db.prepared import prepared
from core.health import heartbeats
from core.models import Recipient, Role
from core.moderation import announcements

# Each send into an outage would cost a group its announcement.
HEARD_WITHIN = timedelta(seconds=10)
FIRST_PAUSE = 10.0
LONGEST_PAUSE = 300.0


class Announcer:
    def __init__(self) -> None:
        # The chat that was chosen last.
        self.chat_id: int | None = None
        self._chosen: int | None = None
        self._paused_until = 0.0
        self._last_pause = 0.0

    def choose_next(self) -> int | None:
        """The chat whose turn it is. The sender asks once a scan, which sets the pace."""
        self._chosen, now = None, timezone.now()
        if time.monotonic() < self._paused_until or not (first := _first_at_rest(now)):
            return None
        if not telegram_answers():
            return None
        [(self._chosen, self.chat_id)] = first
        return self.chat_id

    def due_in(self, chat_id: int) -> Recipient | None:
        """Costs no query in any other chat, so play pays nothing for it."""
        if (chosen := self._chosen) is None or chat_id != self.chat_id:
            return None
        row = announcements.waiting().filter(pk=chosen, group__chat_id=chat_id)
        return row.select_related("announcement", "group").first()

    def pause(self, seconds: float) -> None:
        self._chosen = None
        self._paused_until = time.monotonic() + min(seconds, LONGEST_PAUSE)

    def back_off(self) -> None:
        self._last_pause = min(2 * self._last_pause or FIRST_PAUSE, LONGEST_PAUSE)
        self.pause(self._last_pause)

    def succeed(self) -> None:
        self._last_pause = 0


def telegram_answers() -> bool:
    heard = heartbeats.last(Role.BOT)
    return heard is not None and heard >= timezone.now() - HEARD_WITHIN


@prepared
def _first_at_rest(now: datetime) -> QuerySet[Recipient, tuple[int, int | None]]:
    """A group with other messages to come is passed over, and one that was put back goes last."""
    here = {"chat_id": OuterRef("group__chat_id")}
    at_rest = announcements.waiting().filter(
        ~Exists(tracking.behind(now).filter(**here)), ~Exists(queue.waiting(now).filter(**here))
    )
    in_turn = at_rest.order_by(F("tried_at").asc(nulls_first=True), "pk")
    return in_turn.values_list("pk", "group__chat_id")[:1]

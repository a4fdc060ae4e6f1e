"""Updates that the bot has not confirmed yet."""

import math
import secrets
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice

from bot.practice.chats import Json
from bot.practice.errors import flood
from bot.practice.faults import Faults
from bot.practice.wakeup import Wakeup

TAP_LIFE = 150
QUERY_LIFE = 30
MESSAGE_LIFE = 24 * 60 * 60
# Seconds within which a repeated offset makes a poll last as long, or cuts it to one update.
SHORTEST_REPEAT = 3
HASTY_REPEAT = 0.5
WEBHOOK_EVERY = 1


@dataclass(eq=False)
class Pending:
    id: int
    body: Json
    lane: object  # a webhook gets the updates of one lane in order
    expires_at: float


class Updates:
    def __init__(self, bell: Wakeup, faults: Faults, now: Callable[[], float]) -> None:
        self.bell = bell
        self.arrived = threading.Condition()
        self.waiting: deque[Pending] = deque()
        self.allowed: list[str] = []
        self.poller = 0  # only the latest getUpdates call may wait
        self.paced = True  # whether hasty getUpdates and setWebhook calls are held back
        self._last_poll = 0, -math.inf
        self._hooked_at = -math.inf
        self._faults = faults
        self._now = now
        self._repeats: list[Pending] = []
        # Never from the seed: a restarted world must not repeat ids that the bot has stored.
        self._last_id = 100_000_000 + secrets.randbelow(800_000_000)

    def __len__(self) -> int:
        return len(self.waiting)

    def push(self, kind: str, body: Json, lane: object) -> None:
        if not self.allowed or kind in self.allowed:
            self.inject({kind: body}, lane)

    def inject(self, update: Json, lane: object = None) -> Json:
        life = TAP_LIFE if "callback_query" in update else MESSAGE_LIFE
        life = QUERY_LIFE if "inline_query" in update else life
        with self.arrived:
            self._last_id += 1
            pending = Pending(self._last_id, update, lane, self._now() + life)
            if "update_id" in update:
                self._repeats.append(pending)
            else:
                pending.body = {"update_id": pending.id} | update
                self.waiting.append(pending)
            self.arrived.notify()
        self.bell.ring()
        return pending.body

    def pace_poll(self, offset: int, limit: int, timeout: int) -> tuple[int, int]:
        """The limit and time-out that a poll is given, whatever it asked for."""
        (last_offset, last_at), now = self._last_poll, self._now()
        self._last_poll = offset, now
        since = now - last_at if self.paced and offset == last_offset else math.inf
        return (
            1 if since < HASTY_REPEAT else limit,
            max(timeout, SHORTEST_REPEAT) if since < SHORTEST_REPEAT else timeout,
        )

    def pace_webhook(self) -> None:
        if self.paced and self._now() - self._hooked_at < WEBHOOK_EVERY:
            raise flood(WEBHOOK_EVERY)
        self._hooked_at = self._now()

    def confirm(self, offset: int) -> None:
        """Forget the updates before `offset`; a negative one keeps that many of the last."""
        with self.arrived:
            while offset < 0 and len(self.waiting) > -offset:
                self.waiting.popleft()
            while self.waiting and self.waiting[0].id < offset:
                self.maybe_repeat(self.waiting.popleft())

    def maybe_repeat(self, pending: Pending) -> None:
        if self._faults.happens("repeat", self._faults.repeat_updates):
            self._repeats.append(pending)

    def clear(self) -> None:
        with self.arrived:
            self.waiting.clear()
            self._repeats.clear()

    def any(self) -> bool:
        with self.arrived:
            while self.waiting and self.waiting[0].expires_at <= self._now():
                self.waiting.popleft()
            return bool(self.waiting or self._repeats)

    def batch(self, limit: int) -> list[Pending]:
        """The next updates to deliver. Repeats are handed out once, and need no confirming."""
        with self.arrived:
            now = self._now()
            batch, self._repeats = self._repeats[:limit], self._repeats[limit:]
            fresh = (pending for pending in self.waiting if pending.expires_at > now)
            batch += islice(fresh, limit - len(batch))
        if len(batch) > 1 and self._faults.happens("reorder", self._faults.reorder_updates):
            self._faults.random.shuffle(batch)
        return batch

    def take_repeats(self) -> None:
        """Put repeats back in the queue, for a webhook, which confirms each update by itself."""
        self.waiting.extend(self._repeats)
        self._repeats.clear()

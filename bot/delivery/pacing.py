"""Staying within Telegram's limits, so that it need never answer 429."""

import asyncio
import time
from collections import deque
from dataclasses import dataclass, field

GROUP_PER_MINUTE = 20
# A little over, since our clock and Telegram's see a message at different moments.
MINUTE = 60.5
CHAT_GAP = 1.0
EPHEMERAL_GAP = 0.3
ALL_PER_SECOND = 29
ALL_LIMIT = 30
SECOND = 1.015
# The quickest of so many is taken for a trip on which nothing was held up.
TRIPS_KEPT = 1000
# This many of a group's minute go out at full speed. The rest are spread, so it never stalls.
GROUP_BURST = 10
LONGEST_BACKOFF = 10.0


@dataclass
class Allowance:
    """One chat's share. Whoever holds `lock` may send."""

    gap: float = 0
    per_minute: int | None = None
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    _sent: deque[float] = field(default_factory=lambda: deque(maxlen=GROUP_PER_MINUTE))
    _paused_until: float = 0
    _failures: int = 0

    def ready_at(self) -> float:
        if not self._sent:
            return self._paused_until
        last = self._sent[-1]
        gap = self.gap
        recent = self.sent_since(last - MINUTE)
        if self.per_minute and len(recent) >= GROUP_BURST:
            # What is free must last until each recent message drops out of the minute.
            free = self.per_minute - len(recent)
            gap = max(gap, *((at + MINUTE - last) / n for n, at in enumerate(recent, free + 1)))
        return max(last + gap, self._paused_until)

    def spend(self, now: float) -> None:
        self._sent.append(now)

    def sent_since(self, moment: float) -> list[float]:
        return [at for at in self._sent.copy() if at > moment]

    def pause(self, seconds: float) -> None:
        self._paused_until = max(self._paused_until, time.monotonic() + seconds)

    def back_off(self) -> None:
        self.pause(min(0.25 * 2**self._failures, LONGEST_BACKOFF))
        self._failures = min(self._failures + 1, 10)

    def succeed(self) -> None:
        self._failures = 0

    def forgettable(self, now: float) -> bool:
        quiet = not self._sent or self._sent[-1] < now - MINUTE
        return quiet and self._paused_until < now and not self.lock.locked()


@dataclass
class Slot:
    """One of the 30 messages of a second."""

    taken_at: float = 0
    free_at: float = 0


class Pacer:
    def __init__(self, enabled: bool) -> None:
        self._enabled = enabled
        self._allowances: dict[tuple[int, int], Allowance] = {}
        self._queue = asyncio.Lock()
        self._next_slot = 0.0
        self._slots = [Slot() for _ in range(ALL_LIMIT)]
        self._trips: deque[float] = deque(maxlen=TRIPS_KEPT)

    def allowance(self, chat_id: int, receiver: int = 0) -> Allowance:
        if (chat_id, receiver) not in self._allowances:
            fresh = Allowance()
            if self._enabled:
                fresh.gap = EPHEMERAL_GAP if receiver else CHAT_GAP
                fresh.per_minute = GROUP_PER_MINUTE if chat_id < 0 and not receiver else None
            self._allowances[chat_id, receiver] = fresh
        return self._allowances[chat_id, receiver]

    def is_ready(self, chat_id: int, receiver: int) -> bool:
        """For any thread."""
        known = self._allowances.get((chat_id, receiver))
        return not known or known.ready_at() <= time.monotonic()

    def ephemerals_explain_flood(self, chat_id: int) -> bool:
        """Whether the chat would be over a limit just now, if its ephemeral messages counted."""
        now = time.monotonic()
        sent = sorted(
            (now - at, receiver)
            for (chat, receiver), allowance in self._allowances.items()
            if chat == chat_id
            for at in allowance.sent_since(now - MINUTE)
        )
        # Three at once are let through; beyond that it is one a second.
        rushed = any(age < before - 2 for before, (age, _) in enumerate(sent))
        return any(receiver for _, receiver in sent) and (rushed or len(sent) > GROUP_PER_MINUTE)

    async def slot(self) -> Slot:
        """Waits for a share of what the bot may send in all."""
        if not self._enabled:
            return Slot()
        async with self._queue:
            slot = min(self._slots, key=lambda slot: slot.free_at)
            await asyncio.sleep(max(self._next_slot, slot.free_at) - time.monotonic())
            # A late wake-up is made good by at most one slot, or lateness would become a burst.
            gap = 1 / ALL_PER_SECOND
            self._next_slot = max(self._next_slot + gap, time.monotonic() + gap / 2)
            self._slots.remove(slot)
            self._slots.append(Slot(time.monotonic(), time.monotonic() + SECOND))
            return self._slots[-1]

    def answered(self, slot: Slot) -> None:
        """A slow message may have arrived late, and would then count in a later second."""
        trip = time.monotonic() - slot.taken_at
        self._trips.append(trip)
        slot.free_at += trip - min(self._trips)

    def forget_quiet_chats(self) -> None:
        now = time.monotonic()
        self._allowances = {k: a for k, a in self._allowances.items() if not a.forgettable(now)}

"""The one queue in which lanes wait to send, so that in a backlog all wait alike."""

import asyncio
import time
from bisect import bisect_left, insort
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.delivery.message import Lane


class FairQueue:
    """First come, first served, and `at_once` at a time. A lane stands in it only once."""

    def __init__(self, at_once: int) -> None:
        self._at_once = at_once
        self._waiting: dict[Lane, tuple[float, asyncio.Event]] = {}
        self._order: list[tuple[float, Lane]] = []
        self._served: set[Lane] = set()
        self._passes: dict[Lane, int] = {}

    @property
    def is_empty(self) -> bool:
        return not self._served

    @property
    def has_room(self) -> bool:
        return not self._waiting

    def hurry(self, lane: Lane, turns: int) -> None:
        """Its next turns come before the others', even if it is waiting already."""
        self._passes[lane] = turns

    def bring_forward(self, lane: Lane) -> None:
        """Only if it is waiting now."""
        if lane in self._waiting:
            self._passes.setdefault(lane, 1)

    def forget(self, lane: Lane) -> None:
        self._passes.pop(lane, None)

    @asynccontextmanager
    async def turn(self, lane: Lane, since: float | None = None) -> AsyncIterator[None]:
        """With `since`, it stands where it would have stood by coming at that monotonic time."""
        since, called = since or time.monotonic(), asyncio.Event()
        self._waiting[lane] = since, called
        insort(self._order, (since, lane))
        try:
            self._call_next()
            await called.wait()
            yield
        finally:
            if lane in self._waiting:
                self._take_out(lane)
            self._served.discard(lane)
            self._call_next()

    def _call_next(self) -> None:
        while self._waiting and len(self._served) < self._at_once:
            hurried = (lane for lane in self._passes if lane in self._waiting)
            lane = next(hurried, None) or self._order[0][1]
            if (left := self._passes.pop(lane, 0) - 1) > 0:
                self._passes[lane] = left
            self._served.add(lane)
            self._take_out(lane).set()

    def _take_out(self, lane: Lane) -> asyncio.Event:
        since, called = self._waiting.pop(lane)
        del self._order[bisect_left(self._order, (since, lane))]
        return called

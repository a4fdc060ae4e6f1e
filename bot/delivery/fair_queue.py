"""The one queue in which lanes wait to send, so that in a backlog all wait alike."""

import asyncio
from collections import OrderedDict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.delivery.message import Lane


class FairQueue:
    """First come, first served, and `at_once` at a time. A lane stands in it only once."""

    def __init__(self, at_once: int) -> None:
        self._at_once = at_once
        self._waiting: OrderedDict[Lane, asyncio.Event] = OrderedDict()
        self._served: set[Lane] = set()
        self._passes: dict[Lane, int] = {}

    @property
    def is_empty(self) -> bool:
        return not self._served

    def hurry(self, lane: Lane, turns: int) -> None:
        """Its next turns come before the others', even if it is waiting already."""
        self._passes[lane] = turns

    def forget(self, lane: Lane) -> None:
        self._passes.pop(lane, None)

    @asynccontextmanager
    async def turn(self, lane: Lane) -> AsyncIterator[None]:
        called = self._waiting[lane] = asyncio.Event()
        try:
            self._call_next()
            await called.wait()
            yield
        finally:
            self._waiting.pop(lane, None)
            self._served.discard(lane)
            self._call_next()

    def _call_next(self) -> None:
        while self._waiting and len(self._served) < self._at_once:
            hurried = (lane for lane in self._passes if lane in self._waiting)
            lane = next(hurried, None) or next(iter(self._waiting))
            if (left := self._passes.pop(lane, 0) - 1) > 0:
                self._passes[lane] = left
            self._served.add(lane)
            self._waiting.pop(lane).set()

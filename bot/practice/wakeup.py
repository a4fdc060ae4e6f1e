"""Wakes coroutines from any thread, so that a long poll costs nothing while it waits."""

import asyncio
import contextlib
import threading
from collections.abc import Callable


class Wakeup:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._listeners: dict[asyncio.Event, asyncio.AbstractEventLoop] = {}

    def ring(self) -> None:
        with self._lock:
            for event, loop in self._listeners.items():
                if not loop.is_closed():
                    loop.call_soon_threadsafe(event.set)

    async def until(self, ready: Callable[[], object], seconds: float) -> None:
        """Return once `ready` holds, looking at each ring, or when the time is up."""
        event = asyncio.Event()
        with self._lock:
            self._listeners[event] = asyncio.get_running_loop()
        try:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    while not ready():
                        await event.wait()
                        event.clear()
        finally:
            with self._lock:
                del self._listeners[event]

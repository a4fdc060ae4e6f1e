"""The one crossing from the bot's event loop to the ORM."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper

from core.db.retry import DATABASE_ERRORS, reconnecting

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

RETRY_SECONDS = 1
# A thread that finishes nothing for so long is taken to be held up by a lock or a slow link.
PATIENCE_SECONDS = 0.2
# So many jobs in hand are a rush, which others may wait out for so long.
RUSH, LULL_SECONDS = 3, 0.025
# Each job in hand watches for a hold-up, and hundreds watching would slow a backlog further.
MOST_IN_HAND = 16
# The bot repeats a few small queries, and PostgreSQL takes longer to plan them than to run them.
PLANNED_ONCE = {"server_side_binding": True, "prepare_threshold": 2}


class Database:
    """Runs work on at most so many threads. The work must be safe to repeat.

    One does it all unless it is held up, since several would pass the GIL back and forth.
    """

    def __init__(self, name: str, threads: int) -> None:
        self._connections: list[BaseDatabaseWrapper] = []
        self._progressed_at = 0.0
        # Done once a first thread that was held up is free again. Until then, work goes round it.
        self._freed: Future[None] | None = None
        self._in_hand = 0
        self._room = asyncio.Semaphore(MOST_IN_HAND)
        self._lull = threading.Event()
        self._count(0)
        self._pools = [
            ThreadPoolExecutor(size, name, self._set_up_thread) for size in (1, threads - 1) if size
        ]

    async def __call__(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        async with self._room:
            return await self._run(partial(reconnecting, partial(work, *args, **kwargs)))

    async def _run(self, job: Callable[[], T]) -> T:
        first, spares = self._pools[0], self._pools[-1]
        pool = spares if self._freed and not self._freed.done() else first
        queued = pool.submit(job)
        result = asyncio.wrap_future(queued)
        if pool is first:
            queued.add_done_callback(self._note_progress)
        self._count(+1)
        try:
            if pool is not spares and await self._held_up(result) and queued.cancel():
                self._freed = first.submit(lambda: None)
                result = asyncio.wrap_future(spares.submit(job))
            return await result
        finally:
            result.cancel()
            self._count(-1)

    async def until_done(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Outlasts the database's absence."""
        while True:
            try:
                return await self(work, *args, **kwargs)
            except DATABASE_ERRORS as error:
                log.warning("Work waits for the database: %s", error)
                await asyncio.sleep(RETRY_SECONDS)

    def wait_for_lull(self) -> None:
        """For another thread, before work that would compete with this pool's."""
        self._lull.wait(LULL_SECONDS)

    def close(self) -> None:
        for pool in self._pools:
            pool.shutdown()
        for each in self._connections:
            each.inc_thread_sharing()
            each.close()

    def _count(self, change: int) -> None:
        self._in_hand += change
        if self._in_hand < RUSH:
            self._lull.set()
        else:
            self._lull.clear()

    async def _held_up(self, result: asyncio.Future[T]) -> bool:
        """Waits for the result for as long as the first thread gets through its queue."""
        while True:
            began = time.monotonic()
            await asyncio.wait([result], timeout=PATIENCE_SECONDS)
            if result.done() or self._progressed_at < began:
                return not result.done()

    def _note_progress(self, job: Future[T]) -> None:
        if not job.cancelled():
            self._progressed_at = time.monotonic()

    def _set_up_thread(self) -> None:
        own = connections["default"]
        if own.vendor == "postgresql":
            shared = own.settings_dict
            own.settings_dict = shared | {"OPTIONS": PLANNED_ONCE | shared["OPTIONS"]}
        self._connections.append(own)

"""The one crossing from the bot's event loop to the ORM."""

import asyncio
import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper

from core.db.retry import DATABASE_ERRORS, reconnecting

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

RETRY_SECONDS = 1
# Threads that take turns at the GIL cost a seventh more, so work waits so long for the first.
PATIENCE_SECONDS = 0.05
# So many jobs in hand are a rush, which others may wait out for so long.
RUSH, LULL_SECONDS = 3, 0.025
# The bot repeats a few small queries, and PostgreSQL takes longer to plan them than to run them.
PLANNED_ONCE = {"server_side_binding": True, "prepare_threshold": 2}


class Database:
    """Runs work on at most so many threads. The work must be safe to repeat."""

    def __init__(self, name: str, threads: int) -> None:
        self._connections: list[BaseDatabaseWrapper] = []
        self._in_hand = 0
        self._lull = threading.Event()
        self._count(0)
        self._first = ThreadPoolExecutor(1, name, self._set_up_thread)
        self._spare = None
        # SQLite writes one at a time, and a thread that meets another sleeps before it asks again.
        if threads > 1 and connection.vendor != "sqlite":
            self._spare = ThreadPoolExecutor(threads - 1, f"{name}-spare", self._set_up_thread)

    async def __call__(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        job = partial(work, *args, **kwargs)
        queued = self._first.submit(reconnecting, job)
        done = asyncio.wrap_future(queued)
        self._count(+1)
        try:
            if self._spare and self._in_hand > 1:
                await asyncio.wait([done], timeout=PATIENCE_SECONDS)
                if queued.cancel():
                    done = asyncio.wrap_future(self._spare.submit(reconnecting, job))
            return await done
        finally:
            done.cancel()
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
        for pool in filter(None, (self._first, self._spare)):
            pool.shutdown()
        for each in self._connections:
            each.inc_thread_sharing()
            each.close()

    def _count(self, change: int) -> None:
        self._in_hand += change
        if self._in_hand >= RUSH:
            self._lull.clear()
        elif not self._lull.is_set():
            self._lull.set()

    def _set_up_thread(self) -> None:
        own = connections["default"]
        if own.vendor == "postgresql":
            shared = own.settings_dict
            own.settings_dict = shared | {"OPTIONS": PLANNED_ONCE | shared["OPTIONS"]}
        self._connections.append(own)

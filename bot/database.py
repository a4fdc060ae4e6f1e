"""The one crossing from the bot's event loop to the ORM."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import InterfaceError, OperationalError, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper

P = ParamSpec("P")
T = TypeVar("T")

# The database is away or was in a deadlock: the same work may well succeed later.
DATABASE_TROUBLE = (OperationalError, InterfaceError)


class Database:
    """Runs work on a bounded pool of threads. The work must be safe to repeat."""

    def __init__(self, name: str, threads: int) -> None:
        self._connections: list[BaseDatabaseWrapper] = []
        self._pool = ThreadPoolExecutor(threads, name, self._note_connection)

    async def __call__(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._pool, _run, partial(work, *args, **kwargs))

    def close(self) -> None:
        self._pool.shutdown()
        for each in self._connections:
            each.inc_thread_sharing()
            each.close()

    def _note_connection(self) -> None:
        self._connections.append(connections["default"])


def _run(work: Callable[[], T]) -> T:
    try:
        return work()
    except DATABASE_TROUBLE:
        # Cheaper than checking, before every query, that an idle connection is still there.
        connection.close()
        return work()

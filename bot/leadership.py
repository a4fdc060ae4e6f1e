"""Only one bot works at a time. The lock dies with its holder, so another can take over."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, closing
from functools import partial
from typing import TYPE_CHECKING, NoReturn

from django.conf import settings
from django.db import connection

from bot.intake.store import CHANNEL
from core.db.notifications import connect, driver_error

if TYPE_CHECKING:
    from psycopg import AsyncConnection

log = logging.getLogger(__name__)

# Any number will do: PostgreSQL's advisory locks are kept for each database.
LOCK = 0xD1CE_B071
RETRY_SECONDS = 0.25
PING_SECONDS = 1
# Past the connection's own limit, so a leader that is cut off knows before another has its lock.
SILENCE_MILLISECONDS = 8_000

# Runs while the lock is held. It calls its argument when another process has stored an update.
Watch = Callable[[Callable[[], None]], Coroutine[None, None, NoReturn]]


class LockLost(Exception):
    """The lock is gone, and another bot may have it."""


def leading() -> AbstractAsyncContextManager[Watch]:
    """Waits for the lock, and holds it. The watch raises `LockLost` when it is lost."""
    return _lock_file() if connection.vendor == "sqlite" else _advisory_lock()


async def _stand_by(try_lock: Callable[[], Awaitable[bool]]) -> None:
    if not await try_lock():
        log.info("Another bot is working, so this one stands by.")
        while not await try_lock():  # noqa: ASYNC110 (the holder is another process)
            await asyncio.sleep(RETRY_SECONDS)
        log.info("This bot takes over.")


@asynccontextmanager
async def _advisory_lock() -> AsyncIterator[Watch]:
    warned = False
    while True:
        async with AsyncExitStack() as stack:
            try:
                own = await connect()
                stack.push_async_callback(own.close)
                await own.execute("SET idle_session_timeout = %s", [SILENCE_MILLISECONDS])
                await _stand_by(partial(_try_advisory_lock, own))
                # A connection that listens is woken by every notification, on whatever channel.
                if settings.TELEGRAM_WEBHOOK:
                    await own.execute(f"LISTEN {CHANNEL}")
            except driver_error() as error:
                if not warned:
                    log.warning("The bot waits for the database: %s", error)
                warned = True
            else:
                yield partial(_watch_connection, own)
                return
        await asyncio.sleep(RETRY_SECONDS)


async def _try_advisory_lock(own: "AsyncConnection") -> bool:
    answer = await own.execute("SELECT pg_try_advisory_lock(%s)", [LOCK])
    return await answer.fetchone() == (True,)


async def _watch_connection(own: "AsyncConnection", on_news: Callable[[], None]) -> NoReturn:
    try:
        while True:
            async for _ in own.notifies(timeout=PING_SECONDS):
                on_news()
            await own.execute("SELECT 1")
    except driver_error():
        raise LockLost from None


@asynccontextmanager
async def _lock_file() -> AsyncIterator[Watch]:
    """An empty database beside the real one: SQLite's locks work on every system."""
    path = f"{connection.settings_dict['NAME']}-bot-lock"
    with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as own:
        await _stand_by(partial(_try_lock_file, own))
        yield _watch_nothing


async def _try_lock_file(own: sqlite3.Connection) -> bool:
    try:
        own.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError:
        return False
    return True


async def _watch_nothing(on_news: Callable[[], None]) -> NoReturn:
    """A file's lock cannot be lost."""
    while True:
        await asyncio.Event().wait()

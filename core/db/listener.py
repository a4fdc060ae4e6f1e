"""Hearing notifications on the event loop, whatever the database."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import AsyncExitStack, ExitStack
from typing import TYPE_CHECKING, NoReturn

from django.db import connection

from core.db.notifications import connect, driver_error, listening_here

if TYPE_CHECKING:
    from core.db.link import Link

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.5
# Every write on a link waits behind one that meets a lock.
LOCK_WAIT_MILLISECONDS = 10


class Listener:
    """Keeps a link up. On SQLite there is none, and only this process is heard."""

    def __init__(self, *channels: str) -> None:
        self._channels = channels
        self.link: Link | None = None

    async def run(
        self, on_message: Callable[[str], None], on_connect: Callable[[], None]
    ) -> NoReturn:
        """Calls both on this event loop. What came before an `on_connect` may have been missed."""
        if connection.vendor != "postgresql":
            soon = asyncio.get_running_loop().call_soon_threadsafe
            with ExitStack() as listening:
                for channel in self._channels:
                    listening.enter_context(listening_here(channel, lambda m: soon(on_message, m)))
                on_connect()
                await asyncio.Event().wait()
        from core.db.link import Link  # noqa: PLC0415 (it loads psycopg, which is slow)

        warned = False
        while True:
            try:
                async with AsyncExitStack() as stack:
                    own = await connect()
                    stack.push_async_callback(own.close)
                    await own.execute(f"SET lock_timeout = {LOCK_WAIT_MILLISECONDS}")
                    await own.execute("SET plan_cache_mode = force_generic_plan")
                    for channel in self._channels:
                        await own.execute(f"LISTEN {channel}")
                    warned, self.link = False, Link(own.pgconn, on_message)
                    on_connect()
                    await self.link.run()
            except driver_error() as error:
                if not warned:
                    log.warning("Listening for changes waits for the database: %s", error)
                warned = True
            await asyncio.sleep(RETRY_SECONDS)

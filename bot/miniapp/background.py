"""What a web process does for its live boards between requests."""

import asyncio
import logging
from datetime import timedelta
from itertools import count

from django.utils import timezone

from bot.miniapp import reading
from bot.miniapp.hub import Hub
from bot.miniapp.limits import RateLimiter
from core.db.retry import DATABASE_ERRORS
from core.db.threads import Database
from core.health import heartbeats
from core.matches import changes, open_boards

log = logging.getLogger(__name__)

TICK_SECONDS = 1
# Three times within a lease.
RENEW_TICKS = 5
# A change is stamped a little before it is committed.
SCAN_OVERLAP = timedelta(seconds=1)


class BackgroundWork:
    def __init__(self, hub: Hub, limiter: RateLimiter, db: Database) -> None:
        self._hub, self._limiter, self._db = hub, limiter, db
        self._scanned_at = timezone.now()
        # The seats that this process vouches for, and those of them that were missed last time.
        self._leased: set[int] = set()
        self._absent: set[int] = set()

    async def run(self) -> None:
        """Ends every stream when it is cancelled."""
        async with asyncio.TaskGroup() as group:
            group.create_task(self._hub.run())
            group.create_task(self._tick())

    async def _tick(self) -> None:
        warned = False
        for tick in count():
            try:
                await self._db(heartbeats.web_is_serving)
                await self._scan()
                await self._keep_leases(renewing=tick % RENEW_TICKS == 0)
                if tick % RENEW_TICKS == 0:
                    self._limiter.forget_quiet_callers()
                warned = False
            except DATABASE_ERRORS as error:
                if not warned:
                    log.warning("The live boards wait for the database: %s", error)
                warned = True
            await asyncio.sleep(TICK_SECONDS)

    async def _scan(self) -> None:
        """For any change that went unheard."""
        now = timezone.now()
        if self._hub.in_use:
            since = min(self._scanned_at, now) - SCAN_OVERLAP
            for row in await self._db(reading.versions_changed, since):
                self._hub.hear(changes.Change(*row))
        self._scanned_at = now

    async def _keep_leases(self, renewing: bool) -> None:
        in_sight = self._hub.seats_in_sight()
        if due := in_sight if renewing else in_sight - self._leased:
            await self._db(open_boards.renew, due)
            self._leased |= due
        # Only at the second tick, so that a reload costs no message.
        absent = self._leased - in_sight
        closed, self._absent = absent & self._absent, absent - self._absent
        if closed:
            await self._db(open_boards.close, closed)
            self._leased -= closed

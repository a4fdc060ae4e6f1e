"""Finding the sender's work: by the changes that are published, and by scanning for the rest."""

import asyncio
import logging
import time
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta
from typing import NoReturn, Protocol

from django.conf import settings
from django.utils import timezone
from telegram import Bot

from bot.delivery import outbox
from bot.delivery.message import Lane
from bot.delivery.sweeper import Sweeper
from bot.messages import shown, tracking
from core.db.notifications import listening_here
from core.db.retry import DATABASE_ERRORS
from core.db.threads import Database
from core.matches import changes
from core.models.notices import NEWS_CHANNEL

log = logging.getLogger(__name__)

# Scans follow each other so closely only after news, or a change that was made elsewhere.
HURRIED_SCAN_SECONDS = 0.25
SCAN_SECONDS = 1
FULL_SCAN_SECONDS = 5
# Longer than what a change can leave for later: a board's confirmation, a tournament's picture.
AWAKE_SECONDS = 30
# A change is stamped a little before it is committed.
SCAN_OVERLAP = timedelta(seconds=1)
# Changes are gathered for so long. A tap's answer goes out meanwhile, ahead of any drawing.
GATHER_SECONDS, BACKLOG_GATHER_SECONDS = 0.05, 0.25
# A player who waits longer for a redrawn board or panel has their clock stopped. With no such
# wait, picking a dragon and going back would stop it for ever.
SLOW_SECONDS = 2


class Lanes(Protocol):
    @property
    def has_room(self) -> bool: ...

    def wake(self, lanes: Iterable[Lane]) -> None: ...

    async def wake_matches(self, match_ids: set[int]) -> None: ...

    async def announce(self) -> None: ...

    def chats_waiting_for(self, seconds: float) -> set[int]: ...

    async def tidy(self) -> None: ...


class Scanner:
    def __init__(self, bot: Bot, db: Database, lanes: Lanes) -> None:
        self._db, self._lanes = db, lanes
        self._sweeper = Sweeper(bot, db)
        self._changed: set[int] = set()
        self._any_changed = asyncio.Event()
        self._hold_at = self._rest_at = 0.0
        self._hurried = asyncio.Event()

    async def run(self) -> None:
        # The last run may have died with edits on their way.
        await self._db.until_done(lambda: tracking.forget_frames(tracking.behind()))
        loop = asyncio.get_running_loop()
        with listening_here(NEWS_CHANNEL, lambda _: loop.call_soon_threadsafe(self.hurry)):
            async with asyncio.TaskGroup() as group:
                group.create_task(self._scan())
                group.create_task(self._wake_changed())
                group.create_task(changes.follow(self.gather))

    def keep_awake(self) -> None:
        if self._is_resting:
            self._hurried.set()
        self._rest_at = time.monotonic() + AWAKE_SECONDS

    def hurry(self) -> None:
        self.keep_awake()
        self._hurried.set()

    @property
    def _is_resting(self) -> bool:
        """At rest, only the full scans are made."""
        return settings.ONE_PROCESS and time.monotonic() >= self._rest_at

    async def stop(self) -> None:
        await self._sweeper.stop()

    def gather(self, change: changes.Change) -> None:
        self.keep_awake()
        if change.version is not None:
            self._changed.add(change.match_id)
            self._any_changed.set()

    async def _wake_changed(self) -> NoReturn:
        while True:
            await self._any_changed.wait()
            await asyncio.sleep(GATHER_SECONDS if self._lanes.has_room else BACKLOG_GATHER_SECONDS)
            changed, self._changed = self._changed, set()
            self._any_changed.clear()
            with suppress(*DATABASE_ERRORS):
                await self._lanes.wake_matches(changed)
            # A notice may have come with them.
            if self._lanes.has_room:
                self.hurry()

    async def _scan(self) -> NoReturn:
        """Finds queued messages, retries whose time has come, and any change that went unheard."""
        since, full_scan_at = timezone.now(), 0.0
        while True:
            # Before the scan, so that news which comes during it gets another.
            self._hurried.clear()
            started, full = timezone.now(), time.monotonic() >= full_scan_at
            try:
                if full:
                    await self._lanes.tidy()
                if lanes := await self._db(outbox.lanes_with_work, None if full else since):
                    self._lanes.wake(lanes)
                await self._update_clocks()
                await self._sweeper.look(None if full else since)
                await self._lanes.announce()
            except DATABASE_ERRORS as error:
                log.warning("The sender waits for the database: %s", error)
                await asyncio.sleep(1)
                continue
            since = started - SCAN_OVERLAP
            if full:
                full_scan_at = time.monotonic() + FULL_SCAN_SECONDS
            await self._pause(full_scan_at)

    async def _pause(self, full_scan_at: float) -> None:
        now = time.monotonic()
        with suppress(TimeoutError):
            async with asyncio.timeout(full_scan_at - now if self._is_resting else SCAN_SECONDS):
                await self._hurried.wait()
        await asyncio.sleep(now + HURRIED_SCAN_SECONDS - time.monotonic())

    async def _update_clocks(self) -> None:
        if time.monotonic() < self._hold_at:
            return
        self._hold_at = time.monotonic() + SLOW_SECONDS / 2
        await self._db(shown.take_over_clocks)
        if chats := self._lanes.chats_waiting_for(SLOW_SECONDS):
            await self._db(shown.hold_clocks, chats)

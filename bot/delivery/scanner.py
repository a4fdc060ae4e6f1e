"""Finding the sender's work: by the changes that are published, and by scanning for the rest."""

import asyncio
import logging
import time
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta
from typing import NoReturn, Protocol

from django.utils import timezone
from telegram import Bot

from bot.delivery import outbox
from bot.delivery.message import Lane
from bot.delivery.sweeper import Sweeper
from bot.messages import shown, tracking
from core.db.retry import DATABASE_ERRORS
from core.db.threads import Database
from core.matches import changes

log = logging.getLogger(__name__)

SCAN_SECONDS = 0.25
FULL_SCAN_SECONDS = 5
# A change is stamped a little before it is committed.
SCAN_OVERLAP = timedelta(seconds=1)
# Changes are gathered for so long. A tap's answer goes out meanwhile, ahead of any drawing.
GATHER_SECONDS = 0.05
# A player who waits longer for a redrawn board or panel has their clock stopped. With no such
# wait, picking a dragon and going back would stop it for ever.
SLOW_SECONDS = 2


class Lanes(Protocol):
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
        self._hold_at = 0.0

    async def run(self) -> None:
        # The last run may have died with edits on their way.
        await self._db.until_done(lambda: tracking.forget_frames(tracking.behind()))
        async with asyncio.TaskGroup() as group:
            group.create_task(self._scan())
            group.create_task(self._wake_changed())
            group.create_task(changes.follow(self._note))

    async def stop(self) -> None:
        await self._sweeper.stop()

    def _note(self, change: changes.Change) -> None:
        if change.version is not None:
            self._changed.add(change.match_id)
            self._any_changed.set()

    async def _wake_changed(self) -> NoReturn:
        while True:
            await self._any_changed.wait()
            await asyncio.sleep(GATHER_SECONDS)
            changed, self._changed = self._changed, set()
            self._any_changed.clear()
            with suppress(*DATABASE_ERRORS):
                await self._lanes.wake_matches(changed)

    async def _scan(self) -> NoReturn:
        """Finds queued messages, retries whose time has come, and any change that went unheard."""
        since, full_scan_at = timezone.now(), 0.0
        while True:
            started, full = timezone.now(), time.monotonic() >= full_scan_at
            try:
                if full:
                    await self._lanes.tidy()
                self._lanes.wake(await self._db(outbox.lanes_with_work, None if full else since))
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
            await asyncio.sleep(SCAN_SECONDS)

    async def _update_clocks(self) -> None:
        if time.monotonic() < self._hold_at:
            return
        self._hold_at = time.monotonic() + SLOW_SECONDS / 2
        await self._db(shown.take_over_clocks)
        if chats := self._lanes.chats_waiting_for(SLOW_SECONDS):
            await self._db(shown.hold_clocks, chats)

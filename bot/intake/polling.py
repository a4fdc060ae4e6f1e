"""Long polling."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone
from telegram.error import Conflict, TelegramError

from bot.client import BATCH, Client
from bot.intake import store, webhook
from bot.intake.retry import keep_trying
from core.db.retry import DATABASE_ERRORS
from core.db.threads import Database
from core.health import heartbeats
from core.matches import timeouts
from core.models import StoredUpdate

log = logging.getLogger(__name__)

# Telegram holds an idle poll this long, even if asked for less.
POLL_SECONDS = 3
# A clock may only run out once it is known that no tap came in time. A poll that is being held
# tells nothing yet, so the length of the queue is asked for meanwhile.
LOOK_SECONDS = 1
# With no match due within so long, the polls themselves tell enough.
DUE_SOON_SECONDS = 60
HEARTBEAT_EVERY = timedelta(seconds=0.25)
# A poll costs the same for one update as for many, so a busy bot lets a few gather. Nor is a
# server that does not hold empty polls open asked in a tight loop.
SHORTEST_POLL, BUSY_POLL = 0.05, 0.08


async def poll(bot: Client, db: Database, hand_over: Callable[[list[StoredUpdate]], None]) -> None:
    offset: int | None = None
    last_offset: int | None = None
    last_heard: datetime | None = None

    async def once() -> None:
        nonlocal offset, last_offset, last_heard
        began, asked_at = time.monotonic(), timezone.now()
        # Telegram may cut the batch to one update when an offset is repeated.
        full_batch = 1 if offset == last_offset else BATCH
        last_offset = offset
        at_rest = asyncio.Event()
        looking = asyncio.create_task(_look_at_queue(bot, db, at_rest))
        try:
            updates = await _fetch(bot, offset)
        finally:
            looking.cancel()
        # Not when the answer came: a tap may have been made while it was on its way.
        # At rest no clock depends on that, and the time with no look must not pass for an outage.
        held = 0 if updates and not at_rest.is_set() else POLL_SECONDS
        heard = min(timezone.now(), asked_at + timedelta(seconds=held))
        if stored_updates := store.stored_updates_of(bot.id, updates):
            await db(store.store, stored_updates)
            hand_over(stored_updates)
        # Forgotten when idle, since ids start afresh at random after a quiet week.
        offset = store.next_offset(updates)
        if len(updates) < full_batch and (
            last_heard is None or abs(heard - last_heard) >= HEARTBEAT_EVERY
        ):
            await db(heartbeats.heard, heard, asked_at)
            last_heard = heard
        pause = BUSY_POLL if 1 < len(updates) < BATCH else SHORTEST_POLL
        await asyncio.sleep(began + pause - time.monotonic())

    await keep_trying(once)


async def _look_at_queue(bot: Client, db: Database, at_rest: asyncio.Event) -> None:
    """An update stays in the queue until it is confirmed, which is after it has been stored."""
    for _ in range(POLL_SECONDS // LOOK_SECONDS - 1):
        await asyncio.sleep(LOOK_SECONDS)
        # Any trouble that lasts is the poll's to report.
        with suppress(TelegramError, *DATABASE_ERRORS):
            if await db(timeouts.seconds_until_due) > DUE_SOON_SECONDS:
                at_rest.set()
                return
            asked_at = timezone.now()
            info = await bot.get_webhook_info()
            if not (info.url or info.pending_update_count):
                await db(heartbeats.heard, asked_at)


async def _fetch(bot: Client, offset: int | None) -> list[Any]:
    try:
        return await bot.raw_updates(offset, POLL_SECONDS)
    except Conflict:
        # Another's is left alone: a trial on a laptop must not silence the real bot.
        if not webhook.is_ours((await bot.get_webhook_info()).url):
            raise
    await bot.delete_webhook()
    log.info("TELEGRAM_WEBHOOK is off, so the webhook is removed.")
    return await bot.raw_updates(offset, POLL_SECONDS)

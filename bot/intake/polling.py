"""Long polling."""

import asyncio
import logging
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone
from telegram.error import Conflict

from bot.client import BATCH, Client
from bot.database import Database
from bot.intake import store, webhook
from bot.intake.persistence import persist
from core.models import Arrival
from core.services import pulses

log = logging.getLogger(__name__)

# Short, because a clock may only run out once a poll has shown that no tap came in time.
POLL_SECONDS = 1
PULSE_EVERY = timedelta(seconds=0.25)
# A poll costs the same for one update as for many, so a busy bot lets a few gather. Nor is a
# server that does not hold empty polls open asked in a tight loop.
SHORTEST_POLL = 0.05


async def poll(bot: Client, db: Database, hand_over: Callable[[list[Arrival]], None]) -> None:
    offset: int | None = None
    pulsed: datetime | None = None

    async def once() -> None:
        nonlocal offset, pulsed
        began = time.monotonic()
        asked_at = timezone.now()
        updates = await _fetch(bot, offset)
        # Not when the answer came: a tap may have been made while it was on its way.
        heard = min(timezone.now(), asked_at + timedelta(seconds=0 if updates else POLL_SECONDS))
        if arrivals := store.arrivals_of(bot.id, updates):
            await db(store.store, arrivals)
            hand_over(arrivals)
        # Forgotten when idle, since ids start afresh at random after a quiet week.
        offset = store.next_offset(updates)
        if len(updates) < BATCH and (pulsed is None or heard - pulsed >= PULSE_EVERY):
            await db(pulses.heard, heard)
            pulsed = heard
        await asyncio.sleep(began + SHORTEST_POLL - time.monotonic())

    await persist(once)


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

"""Long polling."""

import asyncio
import logging
import time
from collections.abc import Callable
from datetime import datetime, timedelta

from django.utils import timezone
from telegram.error import Conflict, InvalidToken, RetryAfter, TelegramError

from bot.client import BATCH, Client
from bot.database import DATABASE_TROUBLE, Database
from bot.delivery.troubles import seconds_to_wait
from bot.intake import store
from core.models import Arrival
from core.services import pulses

log = logging.getLogger(__name__)

# Short, because a clock may only run out once a poll has shown that no tap came in time.
POLL_SECONDS = 1
PULSE_EVERY = timedelta(seconds=0.25)
# A server that does not hold empty polls open must not be asked in a tight loop.
SHORTEST_EMPTY_POLL = 0.05
LONGEST_BACKOFF = 4


async def poll(bot: Client, db: Database, hand_over: Callable[[list[Arrival]], None]) -> None:
    offset: int | None = None
    pulsed: datetime | None = None
    failures = 0
    while True:
        began = time.monotonic()
        try:
            updates = await bot.raw_updates(offset, POLL_SECONDS)
            heard = timezone.now()
            if arrivals := store.arrivals_of(bot.id, updates):
                await db(store.store, arrivals)
                hand_over(arrivals)
            # Forgotten when idle, since ids start afresh at random after a quiet week.
            offset = store.next_offset(updates)
            if len(updates) < BATCH and (pulsed is None or heard - pulsed >= PULSE_EVERY):
                await db(pulses.heard, heard)
                pulsed = heard
        except (TelegramError, *DATABASE_TROUBLE) as error:
            if not failures:
                log.warning("Cannot hear from Telegram, and will keep trying: %s", _advice(error))
            failures += 1
            backoff = min(0.1 * 2 ** min(failures, 10), LONGEST_BACKOFF)
            await asyncio.sleep(
                seconds_to_wait(error) if isinstance(error, RetryAfter) else backoff
            )
            continue
        if failures:
            log.info("Hearing from Telegram again.")
        failures = 0
        if not arrivals:
            await asyncio.sleep(began + SHORTEST_EMPTY_POLL - time.monotonic())


def _advice(error: Exception) -> str:
    if isinstance(error, InvalidToken):
        return "the token was revoked. Set a new TELEGRAM_BOT_TOKEN and start again."
    if isinstance(error, Conflict) and "webhook" in error.message.lower():
        return "a webhook is set for this token. Remove it with deleteWebhook."
    if isinstance(error, Conflict):
        return "another program polls with this token. Stop it."
    return str(error)

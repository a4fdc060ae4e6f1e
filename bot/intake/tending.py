"""The bot's part in webhook mode: it keeps the webhook set, and tells the clocks what it knows."""

import asyncio
from collections.abc import Callable

from django.db import connection
from django.utils import timezone
from telegram.error import Conflict

from bot.client import WANTED_UPDATES, Client
from bot.database import Database
from bot.intake import store, webhook
from bot.intake.persistence import persist
from bot.intake.reckoning import Reckoning
from core.services import pulses

LOOK_SECONDS = 1
# SQLite cannot tell one process of another's writes.
SQLITE_SCAN_SECONDS = 0.05


async def tend(bot: Client, db: Database, on_news: Callable[[], None]) -> None:
    reckoning = Reckoning(bot.id)
    is_set = False

    async def look() -> None:
        nonlocal is_set
        # At every start, since Telegram does not say which secret it holds.
        if not is_set:
            await bot.set_webhook(
                webhook.url(), allowed_updates=WANTED_UPDATES, secret_token=webhook.secret()
            )
        asked_at = timezone.now()
        info = await bot.get_webhook_info()
        is_set = bool(info.url)
        if info.url != webhook.url():
            raise Conflict("the webhook was changed by another program")
        if until := await db(reckoning.heard_until, asked_at, info.pending_update_count):
            await db(pulses.heard, until)
        await asyncio.sleep(LOOK_SECONDS)

    async def scan() -> None:
        if await db(store.any_waiting):
            on_news()
        await asyncio.sleep(SQLITE_SCAN_SECONDS)

    async with asyncio.TaskGroup() as group:
        group.create_task(persist(look))
        if connection.vendor == "sqlite":
            group.create_task(persist(scan))

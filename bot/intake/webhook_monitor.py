"""The bot's part in webhook mode: it keeps the webhook set, and tells the clocks what it knows."""

import asyncio
import logging
from collections.abc import Callable

from django.db import connection
from django.utils import timezone
from telegram.error import Conflict

from bot.client import WANTED_UPDATES, Client
from bot.intake import store, webhook
from bot.intake.retry import keep_trying
from bot.intake.watermark import Watermark
from core.db.threads import Database
from core.health import heartbeats

log = logging.getLogger(__name__)

LOOK_SECONDS = 1
# SQLite cannot tell one process of another's writes.
SQLITE_SCAN_SECONDS = 0.05


async def monitor(bot: Client, db: Database, on_news: Callable[[], None]) -> None:
    watermark = Watermark(bot.id)
    is_set = stuck = False
    started_at = timezone.now().replace(microsecond=0)

    async def look() -> None:
        nonlocal is_set, stuck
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
        if until := await db(watermark.heard_until, asked_at, info.pending_update_count):
            await db(heartbeats.heard, until)
        failed_lately = info.last_error_date and info.last_error_date >= started_at
        was_stuck, stuck = stuck, bool(info.pending_update_count and failed_lately and not until)
        if stuck and not was_stuck:
            log.warning(
                "Telegram cannot reach the webhook (%s), so the clocks stand still: "
                "check PUBLIC_URL, the proxy and `dragonbowl web`.",
                info.last_error_message,
            )
        elif was_stuck and not stuck:
            log.info("The webhook works again.")
        await asyncio.sleep(LOOK_SECONDS)

    async def scan() -> None:
        if await db(store.any_waiting):
            on_news()
        await asyncio.sleep(SQLITE_SCAN_SECONDS)

    async with asyncio.TaskGroup() as group:
        group.create_task(keep_trying(look))
        if connection.vendor == "sqlite":
            group.create_task(keep_trying(scan))

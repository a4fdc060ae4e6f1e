"""Listening on, whatever goes wrong with Telegram or the database."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import NoReturn

from telegram.error import Conflict, InvalidToken, RetryAfter, TelegramError

from bot.delivery.errors import seconds_to_wait
from core.db.retry import DATABASE_ERRORS

log = logging.getLogger(__name__)

LONGEST_BACKOFF = 4


async def keep_trying(listen_once: Callable[[], Awaitable[None]]) -> NoReturn:
    failures = 0
    while True:
        try:
            await listen_once()
        except (TelegramError, *DATABASE_ERRORS) as error:
            if not failures:
                log.warning("Cannot hear from Telegram, and will keep trying: %s", _advice(error))
            failures += 1
            backoff = min(0.1 * 2 ** min(failures, 10), LONGEST_BACKOFF)
            # The database is ours to ask often, and every second lost counts toward an outage.
            backoff = backoff if isinstance(error, TelegramError) else min(backoff, 1)
            await asyncio.sleep(
                seconds_to_wait(error) if isinstance(error, RetryAfter) else backoff
            )
        else:
            if failures:
                log.info("Hearing from Telegram again.")
            failures = 0


def _advice(error: Exception) -> str | Exception:
    if isinstance(error, InvalidToken):
        return "the token was revoked. Set a new TELEGRAM_BOT_TOKEN and start again."
    if isinstance(error, Conflict) and "webhook" in error.message.lower():
        return "another program's webhook is set for this token. Run `dragonbowl doctor`."
    if isinstance(error, Conflict):
        return "another program polls with this token. Stop it."
    return error

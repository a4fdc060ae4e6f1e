"""The bot's own stored waits, when the system clock is set back."""

import asyncio
from contextlib import suppress

from django.utils import timezone

from bot.models import Letter, Post
from core.db.retry import DATABASE_ERRORS
from core.db.threads import Database
from core.health import system_clock

LOOK_SECONDS = 1


async def follow_system_clock(db: Database) -> None:
    # It may have been set back while the bot was down.
    watch, set_back = system_clock.Watch(), True
    while True:
        if set_back:
            with suppress(*DATABASE_ERRORS):
                await db(_end_waits)
                set_back = False
        await asyncio.sleep(LOOK_SECONDS)
        set_back |= watch.was_set_back()


def _end_waits() -> None:
    """A try that comes early costs one call. One that comes an hour late holds a match up."""
    now = timezone.now()
    for model, moments in (
        (Post, ("retry_at", "retry_picture_at", "drawn_at")),
        (Letter, ("retry_at", "created_at")),
    ):
        for name in moments:
            model.objects.filter(**{f"{name}__gt": now}).update(**{name: now})

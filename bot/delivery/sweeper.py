"""Taking down prompts that no longer hold. Deleting costs a chat none of its allowance."""

import asyncio
import logging
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext
from telegram import Bot
from telegram.error import TelegramError

from bot.delivery.errors import ErrorKind, diagnose
from bot.messages import prompts, queue, tracking
from bot.models import Prompt
from bot.ui.screen import Screen
from bot.ui.text import fill
from core.db.prepared import prepared
from core.db.retry import DATABASE_ERRORS
from core.db.threads import Database
from core.people import groups

log = logging.getLogger(__name__)

AT_ONCE = 8
RETRY_SECONDS = 5


class Sweeper:
    def __init__(self, bot: Bot, db: Database) -> None:
        self._bot, self._db = bot, db
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._room = asyncio.Semaphore(AT_ONCE)

    async def look(self, changed_since: datetime | None) -> None:
        """With a time, only at prompts whose match has changed since then."""
        in_hand = set(self._tasks)
        for prompt in await self._db(_lapsed, changed_since):
            if prompt.pk not in in_hand:
                self._tasks[prompt.pk] = asyncio.create_task(self._take_down(prompt))

    async def stop(self) -> None:
        """What is left waits in the database."""
        for task in self._tasks.values():
            task.cancel()
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)

    async def _take_down(self, prompt: Prompt) -> None:
        try:
            error_kind = await self._delete(prompt)
            if error_kind in (ErrorKind.AWAY, ErrorKind.FLOOD):
                await asyncio.sleep(RETRY_SECONDS)
            else:
                await self._db(_settle, prompt, error_kind)
        except DATABASE_ERRORS as error:
            log.warning("A prompt waits for the database: %s", error)
        finally:
            del self._tasks[prompt.pk]

    async def _delete(self, prompt: Prompt) -> ErrorKind | None:
        try:
            async with self._room:
                await self._bot.delete_message(prompt.chat_id, prompt.message_id)
        except TelegramError as error:
            return diagnose(error)
        return None


@transaction.atomic
def _settle(prompt: Prompt, error_kind: ErrorKind | None) -> None:
    Prompt.objects.filter(pk=prompt.pk).delete()
    if error_kind is None:
        tracking.note_deletion(prompt.chat_id, prompt.message_id)
    elif error_kind is ErrorKind.REJECTED:
        # After 48 hours a message can only be edited.
        with translation.override(groups.language_in(prompt.chat_id) or "en"):
            lapsed = Screen(fill(gettext("⌛ This no longer applies.")))
        queue.write(prompt.chat_id, lapsed, edits=prompt.message_id)


def _lapsed(since: datetime | None) -> list[Prompt]:
    return _lapsed_lately(since, timezone.now()) if since else _all_lapsed(timezone.now())


@prepared
def _all_lapsed(now: datetime) -> QuerySet[Prompt]:
    return prompts.lapsed(now)


@prepared
def _lapsed_lately(since: datetime, now: datetime) -> QuerySet[Prompt]:
    return prompts.lapsed(now).filter(match__changed_at__gte=since)

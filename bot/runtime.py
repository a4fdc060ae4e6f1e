"""The running bot: its event loop, the tasks on it, and the thread that runs it."""

import asyncio
import logging
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress

from django.conf import settings
from django.utils import timezone
from telegram.error import InvalidToken, TelegramError

from bot import leadership, metrics
from bot.client import Client
from bot.delivery.sender import Sender
from bot.dispatch import routes
from bot.dispatch.dispatcher import Dispatcher
from bot.dispatch.flood_guard import FloodGuard
from bot.features.help import menu
from bot.intake.polling import poll
from bot.intake.webhook_monitor import monitor
from bot.messages import bot_change
from bot.models import QueuedMessage, TrackedMessage
from core.db.retry import DATABASE_ERRORS
from core.db.threads import Database
from core.health import system_clock

if sys.platform == "win32":
    # Not the default there, but psycopg can use no other.
    from asyncio import SelectorEventLoop as new_event_loop
else:
    from uvloop import new_event_loop

log = logging.getLogger(__name__)

RETRY_SECONDS = 2
# Within the ten seconds that a container gets before it is killed.
GRACE_SECONDS = 7
CLOCK_CHECK_SECONDS = 1


async def run(bot: Client, pacing: bool, on_ready: Callable[[str], None]) -> None:
    """Runs until cancelled, then finishes the work in hand. Raises `InvalidToken` at the start."""
    # Apart, so that no amount of drawing can keep a tap waiting for a thread.
    for_taps, for_sending = Database("taps", 4), Database("sending", 4)
    try:
        await _connect(bot)
        on_ready(bot.username)
        while True:
            try:
                async with leadership.leading() as watch:
                    # A task of its own, so that losing the lock cannot pass for being cancelled.
                    await asyncio.create_task(_lead(bot, for_taps, for_sending, pacing, watch))
            except* leadership.LockLost:
                log.warning("The bot has lost its lock in the database, and stops sending.")
            if (task := asyncio.current_task()) and task.cancelling():
                raise asyncio.CancelledError
    finally:
        await bot.shutdown()
        for pool in (for_taps, for_sending):
            await asyncio.to_thread(pool.close)


async def _lead(
    bot: Client, for_taps: Database, for_sending: Database, pacing: bool, watch: leadership.Watch
) -> None:
    sender = Sender(bot, for_sending, pacing, for_taps.wait_for_lull)
    dispatcher = Dispatcher(bot, for_taps, sender, FloodGuard(pacing))
    by_webhook = settings.TELEGRAM_WEBHOOK
    metrics.LEADING.set(1)
    try:
        async with asyncio.TaskGroup() as group:
            group.create_task(watch(dispatcher.wake))
            await _take_over(bot, for_taps)
            group.create_task(dispatcher.run())
            group.create_task(
                monitor(bot, for_taps, dispatcher.wake)
                if by_webhook
                else poll(bot, for_taps, dispatcher.take)
            )
            group.create_task(sender.run())
            group.create_task(follow_system_clock(for_sending))
            group.create_task(menu.register(bot, routes.personal_commands()))
    finally:
        metrics.LEADING.set(0)
        with suppress(TimeoutError):
            async with asyncio.timeout(GRACE_SECONDS):
                await asyncio.gather(dispatcher.stop(), sender.stop())


async def _take_over(bot: Client, db: Database) -> None:
    while True:
        try:
            return await db(bot_change.take_over, bot.id)
        except DATABASE_ERRORS as error:
            log.warning("The bot waits for the database: %s", error)
            await asyncio.sleep(RETRY_SECONDS)


async def _connect(bot: Client) -> None:
    warned = False
    while True:
        try:
            await bot.initialize()
        except InvalidToken:
            raise
        except TelegramError as error:
            if not warned:
                log.warning(
                    "Cannot reach Telegram (%s): check the network and TELEGRAM_API_URL. "
                    "Trying again.",
                    error,
                )
            warned = True
            await asyncio.sleep(RETRY_SECONDS)
        else:
            return


@contextmanager
def running(
    token: str, api_url: str, pacing: bool, on_failure: Callable[[], None] = lambda: None
) -> Iterator[Future[str]]:
    """Yields the bot's username to come. A failure, such as a wrong token, is raised on leaving."""
    name: Future[str] = Future()
    failures: list[Exception] = []
    loop = new_event_loop()
    task = loop.create_task(run(Client(token, api_url), pacing, name.set_result))

    def work() -> None:
        # The runner cancels what is left on the loop, and closes it.
        with asyncio.Runner(loop_factory=lambda: loop), suppress(asyncio.CancelledError):
            try:
                loop.run_until_complete(task)
            except Exception as error:
                failures.append(error)
                name.cancel()
                on_failure()

    thread = threading.Thread(target=work, name="bot", daemon=True)
    thread.start()
    try:
        yield name
    finally:
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(task.cancel)
        thread.join()
        if failures:
            raise failures[0]


async def follow_system_clock(db: Database) -> None:
    # It may have been set back while the bot was down.
    watch, set_back = system_clock.Watch(), True
    while True:
        if set_back:
            with suppress(*DATABASE_ERRORS):
                await db(_end_waits)
                set_back = False
        await asyncio.sleep(CLOCK_CHECK_SECONDS)
        set_back |= watch.was_set_back()


def _end_waits() -> None:
    """A try that comes early costs one call. One that comes an hour late holds a match up."""
    now = timezone.now()
    for model, moments in (
        (TrackedMessage, ("retry_at", "retry_picture_at", "drawn_at")),
        (QueuedMessage, ("retry_at", "created_at")),
    ):
        for name in moments:
            model.objects.filter(**{f"{name}__gt": now}).update(**{name: now})

"""The real dispatcher and sender on the test's own thread, working only while the test waits."""

import asyncio
import time
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace
from unittest.mock import patch

import httpx
from django.utils import timezone
from telegram.error import NetworkError
from telegram.request import BaseRequest

from bot.client import Client
from bot.delivery import outbox
from bot.delivery.sender import Sender
from bot.dispatch.dispatcher import Dispatcher
from bot.dispatch.flood_guard import FloodGuard
from bot.intake import polling, store
from bot.messages import bot_change, shown, tracking
from bot.practice.api.endpoint import BotApi
from bot.practice.telegram import Telegram
from core.db.retry import reconnecting
from core.health import heartbeats

# The least by which a round with no update moves the bot's clock on.
SKIP_SECONDS = 0.25
# These wait by looking at the time, which has to be the loop's.
CLOCK_READERS = ("bot.delivery.uploads", "bot.delivery.announcer")
# Between rounds that find nothing to do, while a worker or the web is waited for.
IDLE_SECONDS = 0.05


class DrivenTelegram(Telegram):
    """Whoever waits for it drives the bot, if that is one without threads."""

    driven = None

    def wait_for(self, predicate, timeout=20):
        if not self.driven:
            return super().wait_for(predicate, timeout)
        give_up_at = time.monotonic() + timeout
        busy = True
        while not (found := predicate()):
            if time.monotonic() > give_up_at:
                raise TimeoutError(f"Still false after {timeout} s. {self._last_calls()}")
            if not busy:
                time.sleep(IDLE_SECONDS)
            busy = self.driven.work()
        return found


class Calls(BaseRequest):
    """Hands each call to the stand-in's endpoint, encoded as it would be on the wire."""

    read_timeout = None

    def __init__(self, telegram):
        self.endpoint = BotApi(telegram)

    async def initialize(self):
        pass

    async def shutdown(self):
        pass

    async def do_request(self, url, method, request_data=None, **timeouts):
        token, name = url.removeprefix("/bot").split("/")
        fields, files = request_data.json_parameters, request_data.multipart_data
        request = httpx.Request(method, "/", data=fields, files=files)
        scope = {
            "type": "http",
            "method": method,
            "query_string": b"",
            "headers": [(key.lower(), value) for key, value in request.headers.raw],
            "path_params": {"token": token, "method": name},
        }
        asked, answered = asyncio.Queue(), asyncio.Queue()
        asked.put_nowait({"type": "http.request", "body": request.read()})
        await self.endpoint(scope, asked.get, answered.put)
        if answered.qsize() < 2:
            raise NetworkError("ServerDisconnectedError")
        return answered.get_nowait()["status"], answered.get_nowait()["body"]


@contextmanager
def no_running_loop():
    """Django would refuse queries, and asyncio a second loop beside Playwright's."""
    loop = asyncio._get_running_loop()
    asyncio._set_running_loop(None)
    try:
        yield
    finally:
        asyncio._set_running_loop(loop)


class SameThread:
    """In place of `Database`."""

    async def __call__(self, work, *args, **kwargs):
        with no_running_loop():
            return reconnecting(lambda: work(*args, **kwargs))

    until_done = __call__


class SkippingLoop(asyncio.SelectorEventLoop):
    """Its waits, such as the one before a retry, take no time."""

    skipped = 0

    def skip_to_next_timer(self):
        waits = (timer.when() - self.time() for timer in self._scheduled if not timer.cancelled())
        self.skipped += max(min(waits, default=0), SKIP_SECONDS)

    def time(self):
        return super().time() + self.skipped


class DrivenBot:
    """`bot.runtime` with its timers and polling replaced by `work`."""

    def __init__(self, telegram):
        self.telegram, self.db = telegram, SameThread()
        self.loop = SkippingLoop()
        with patch("bot.client.Connections", lambda _: Calls(telegram)):
            self.client = Client(telegram.token, "")
        self.heard_at = None
        self.run(self._start())

    def run(self, work):
        with no_running_loop():
            return self.loop.run_until_complete(work)

    def work(self):
        """Handles the updates that wait, or else looks for other work. Says if there was any."""
        return self.run(self._work())

    def stop(self):
        self.run(self._stop())
        self.loop.close()

    async def _start(self):
        await self.client.initialize()
        self.sender = Sender(self.client, self.db, False, lambda: None)
        self.dispatcher = Dispatcher(self.client, self.db, self.sender, FloodGuard(False))
        await self.db(bot_change.take_over, self.client.id)
        await self.db(self.sender._context.uploads.load)
        await self.db(lambda: tracking.forget_frames(tracking.behind()))

    @property
    def busy(self):
        return bool(asyncio.all_tasks(self.loop))

    async def _work(self):
        if not await self._take_updates():
            self.loop.skip_to_next_timer()
            await self._scan()
        found = len(asyncio.all_tasks()) > 1
        await asyncio.sleep(0)
        while self.loop._ready:  # noqa: ASYNC110 (until every task has ended or sleeps)
            await asyncio.sleep(0)
        return found

    async def _take_updates(self):
        queue, now = self.telegram.updates, timezone.now()
        if self.telegram.faults.unreachable:
            return False
        updates = [pending.body for pending in queue.batch(100)]
        if stored := store.stored_updates_of(self.client.id, updates):
            await self.db(store.store, stored)
            queue.confirm(store.next_offset(updates))
            self.dispatcher.take(stored)
        if not self.heard_at or abs(now - self.heard_at) >= polling.HEARTBEAT_EVERY:
            # Since the last time, as no update is missed while the test does something else.
            await self.db(heartbeats.heard, now, self.heard_at or now)
            self.heard_at = now
        return bool(stored)

    async def _scan(self):
        await self.dispatcher.catch_up()
        await self.sender.tidy()
        self.sender.wake(await self.db(outbox.lanes_with_work, None))
        await self.db(shown.take_over_clocks)
        await self.sender._scanner._sweeper.look(None)
        await self.sender.announce()

    async def _stop(self):
        await asyncio.gather(self.dispatcher.stop(), self.sender.stop())


@contextmanager
def running(telegram):
    telegram.driven = bot = DrivenBot(telegram)
    with ExitStack() as stack:
        for module in CLOCK_READERS:
            stack.enter_context(patch(f"{module}.time", SimpleNamespace(monotonic=bot.loop.time)))
        stack.callback(bot.stop)
        stack.callback(setattr, telegram, "driven", None)
        yield bot

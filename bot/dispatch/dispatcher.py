"""Handling stored updates: in order within a chat, side by side between chats."""

import asyncio
import json
import logging
import time
from collections import deque
from collections.abc import Coroutine, Iterable
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from datetime import datetime
from weakref import WeakValueDictionary

from django.utils import timezone
from telegram import CallbackQuery, Chat, InaccessibleMessage, Update, User
from telegram.error import BadRequest, NetworkError, RetryAfter, TelegramError

from bot import metrics
from bot.client import Client
from bot.delivery.errors import seconds_to_wait
from bot.delivery.message import Lane
from bot.delivery.sender import Sender
from bot.dispatch.flood_guard import FloodGuard
from bot.dispatch.handle import handle
from bot.dispatch.inline_queries import InlineQueries
from bot.dispatch.prefetch import Prefetcher
from bot.dispatch.slow_answers import SlowAnswers
from bot.intake import store
from bot.routing.interaction import Interaction
from core.db.retry import DATABASE_ERRORS
from core.db.threads import Database
from core.models import StoredUpdate

log = logging.getLogger(__name__)

SCAN_SECONDS = 2
ANSWER_TRIES = 3


class Dispatcher:
    def __init__(self, bot: Client, db: Database, sender: Sender, floods: FloodGuard) -> None:
        self._bot, self._db, self._sender, self._floods = bot, db, sender, floods
        self._prefetcher = Prefetcher(bot, db)
        self._inline = InlineQueries(bot, db, floods)
        self._slow_answers = SlowAnswers()
        self._queues: dict[int, deque[StoredUpdate]] = {}
        self._queued: set[str] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._news = asyncio.Event()
        self._stopping = False
        self._rematches = WeakValueDictionary[str, asyncio.Lock]()

    async def run(self) -> None:
        """Picks up what an earlier run, or another process, has stored."""
        tidy_at = 0.0
        while True:
            self._news.clear()
            try:
                await self.catch_up()
            except DATABASE_ERRORS as error:
                log.warning("Updates wait for the database: %s", error)
            if time.monotonic() >= tidy_at:
                self._floods.forget_quiet_members()
                tidy_at = time.monotonic() + SCAN_SECONDS
            with suppress(TimeoutError):
                async with asyncio.timeout(SCAN_SECONDS):
                    await self._news.wait()

    def wake(self) -> None:
        self._news.set()

    async def catch_up(self) -> None:
        self.take(await self._db(store.waiting))

    def take(self, stored_updates: Iterable[StoredUpdate]) -> None:
        for stored in stored_updates:
            if stored.handled or stored.key in self._queued:
                continue
            self._queued.add(stored.key)
            chat = stored.chat_id or stored.sender_id or 0
            if chat not in self._queues:
                self._queues[chat] = deque()
                self._spawn(self._work(chat))
            self._queues[chat].append(stored)

    async def stop(self) -> None:
        """Finishes and answers the updates in hand. The rest wait in the database."""
        self._stopping = True
        while self._tasks:
            await asyncio.wait(self._tasks)
        self._slow_answers.close()

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _work(self, chat: int) -> None:
        queue = self._queues[chat]
        while queue and not self._stopping:
            try:
                if interaction := await self._handle(queue[0]):
                    # Apart, so that a slow answer does not hold up the chat's next tap.
                    self._spawn(self._follow_up(interaction, queue[0].received_at))
            except DATABASE_ERRORS as error:
                log.warning("An update waits for the database: %s", error)
                await asyncio.sleep(0.5)
                continue
            except Exception:
                log.exception("Update %s is passed over", queue[0].key)
                with suppress(*DATABASE_ERRORS):
                    await self._db(store.claim, queue[0])
            self._queued.discard(queue.popleft().key)
        del self._queues[chat]

    async def _handle(self, stored: StoredUpdate) -> Interaction | None:
        update = _parsed(stored, self._bot)
        if query := update.inline_query:
            # Apart, since its calls to Telegram must not hold up their private chat or a clock.
            if await self._db(store.claim, stored):
                self._spawn(self._inline.answer(query))
            return None
        async with self._in_turn(update):
            admin, member = await self._prefetcher.about(update)
            main_app = bool(self._bot.bot.has_main_web_app)
            return await self._db(
                handle, stored, update, self._floods, admin, member=member, main_app=main_app
            )

    def _in_turn(self, update: Update) -> AbstractAsyncContextManager[None]:
        """One Rematch is in several chats, and a second tap has to wait for the first's lobby."""
        data = (update.callback_query and update.callback_query.data) or ""
        if not data.startswith("rematch:"):
            return nullcontext()
        return self._rematches.setdefault(data, asyncio.Lock())

    async def _follow_up(self, interaction: Interaction, arrived: datetime) -> None:
        """The move is committed by now, so an answer never promises what could be lost."""
        moved, touched = interaction.moved, interaction.matches_touched
        if interaction.tap_id and (
            interaction.opens_panel or self._sender.resends_panel_of(interaction.user.id)
        ):
            with suppress(*DATABASE_ERRORS):
                await self._sender.send_panel(interaction.user.id, interaction.matches_touched)
        if interaction.wrote_ephemeral:
            await self._sender.send_ephemeral(Lane(interaction.chat_id, interaction.user.id))
        answering = (
            asyncio.create_task(self._answer(interaction, arrived)) if interaction.tap_id else None
        )
        if answering:
            # The tap's answer goes first: drawing the picture would compete with it.
            await asyncio.wait([answering], timeout=0.05)
        self._sender.wake(map(Lane, interaction.chats_written))
        with suppress(*DATABASE_ERRORS):
            if moved and moved.is_open and touched == {moved.pk}:
                await self._sender.wake_after_move(moved)
            elif touched:
                await self._sender.wake_matches(touched)
        if answering:
            await answering

    async def _answer(self, interaction: Interaction, arrived: datetime) -> None:
        tap_id, answer = interaction.tap_id, await self._slow_answers.of(interaction)
        parts = {"text": answer.text, "show_alert": answer.alert, "url": answer.url}
        asked = {"callback_query_id": tap_id} | {name: each for name, each in parts.items() if each}
        for _ in range(ANSWER_TRIES):
            try:
                await self._bot.raw_call("answerCallbackQuery", asked)
            except RetryAfter as error:
                await asyncio.sleep(min(seconds_to_wait(error), 4))
            except TelegramError as error:
                # A bad request here means too late, and the board will show what happened.
                if isinstance(error, BadRequest) or not isinstance(error, NetworkError):
                    return
                await asyncio.sleep(0.3)
            else:
                metrics.TAP_LATENCY.observe((timezone.now() - arrived).total_seconds())
                return


def _parsed(stored: StoredUpdate, bot: Client) -> Update:
    payload = json.loads(stored.payload)
    tap = payload.get("callback_query", {})
    if not (tapped := tap.get("message")) or "message_thread_id" in tapped:
        return Update.de_json(payload, bot)
    # The library would first make a whole message, which takes longer than the move.
    chat, user = Chat.de_json(tapped["chat"], bot), User.de_json(tap["from"], bot)
    message = InaccessibleMessage(chat, tapped["message_id"], api_kwargs=tapped)
    query = CallbackQuery(tap["id"], user, tap["chat_instance"], message, tap.get("data"))
    update = Update(payload["update_id"], callback_query=query)
    update.set_bot(bot)
    return update

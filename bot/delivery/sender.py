"""The one sender. Each chat has its own lane, so that no chat can delay another."""

import asyncio
import logging
import time
from collections.abc import Iterable
from datetime import timedelta

from django.utils import timezone
from telegram import Bot
from telegram.error import ChatMigrated, RetryAfter, TelegramError

from bot import lacks, posts
from bot.database import DATABASE_TROUBLE, Database
from bot.delivery import outbox
from bot.delivery.courier import PostedInPublic, carry, take_down
from bot.delivery.errand import Desk, Errand
from bot.delivery.pacing import Allowance, Pacer
from bot.delivery.parcel import Lane, Parcel, Receipt
from bot.delivery.troubles import Trouble, diagnose, seconds_to_wait
from bot.delivery.uploads import Uploads

log = logging.getLogger(__name__)

SCAN_SECONDS = 0.25
FULL_SCAN_SECONDS = 5
# A change is stamped a little before it is committed.
SCAN_OVERLAP = timedelta(seconds=1)
# Parcels are packed only just ahead of their slot, so a backlog never sends stale frames.
PACKED_AHEAD = 4


class Sender:
    def __init__(self, bot: Bot, db: Database, pacing: bool) -> None:
        self._bot, self._db = bot, db
        self._desk = Desk(bot.username, Uploads(bot.id))
        self._pacer = Pacer(pacing)
        self._packing = asyncio.Semaphore(PACKED_AHEAD)
        self._lanes: dict[Lane, asyncio.Task[None]] = {}
        self._woken: set[Lane] = set()
        self._sending: set[Lane] = set()
        self._ephemerals_count = False
        self._stopping = False

    async def run(self) -> None:
        """Watches for work that workers, staff or an earlier run have left."""
        since, full_scan_at, loaded = timezone.now(), 0.0, False
        while True:
            started, full = timezone.now(), time.monotonic() >= full_scan_at
            try:
                if not loaded:
                    await self._db(self._desk.uploads.load)
                    self._ephemerals_count = await self._db(lacks.known, lacks.FREE_EPHEMERALS)
                    loaded = True
                self.wake(await self._db(outbox.lanes_with_work, None if full else since))
            except DATABASE_TROUBLE as error:
                log.warning("The sender waits for the database: %s", error)
                await asyncio.sleep(1)
                continue
            since = started - SCAN_OVERLAP
            if full:
                full_scan_at = time.monotonic() + FULL_SCAN_SECONDS
                self._pacer.forget_quiet_chats()
            await asyncio.sleep(SCAN_SECONDS)

    def wake(self, lanes: Iterable[Lane]) -> None:
        for lane in () if self._stopping else lanes:
            self._woken.add(lane)
            if lane not in self._lanes:
                self._lanes[lane] = asyncio.create_task(self._work(lane))

    async def wake_matches(self, match_ids: set[int]) -> None:
        self.wake(await self._db(outbox.lanes_of, match_ids))

    async def stop(self) -> None:
        """Lets messages on their way arrive and be noted. The rest wait in the database."""
        self._stopping = True
        for lane, task in self._lanes.items():
            if lane not in self._sending:
                task.cancel()
        await asyncio.gather(*self._lanes.values(), return_exceptions=True)

    async def _work(self, lane: Lane) -> None:
        try:
            while lane in self._woken and not self._stopping:
                shared = self._ephemerals_count
                allowance = self._pacer.allowance(lane.chat_id, 0 if shared else lane.receiver)
                async with allowance.lock:
                    await asyncio.sleep(allowance.ready_at() - time.monotonic())
                    self._woken.discard(lane)
                    try:
                        await self._send_next(lane, allowance)
                    except Exception as error:
                        expected = isinstance(error, DATABASE_TROUBLE)
                        log.warning("A delivery will be repeated: %s", error, exc_info=not expected)
                        allowance.back_off()
                        self._woken.add(lane)
        finally:
            del self._lanes[lane]

    async def _send_next(self, lane: Lane, allowance: Allowance) -> None:
        async with self._packing:
            packed = await self._db(outbox.next_errand, lane, self._desk)
            if packed is None:
                return
            await self._pacer.slot()
        errand, parcel = packed
        self._woken.add(lane)
        self._sending.add(lane)
        try:
            async with self._desk.uploads.once(parcel) as parcel:
                receipt = await self._carry(parcel, allowance)
                if parcel.share_as and receipt.file_id and isinstance(parcel.photo, bytes):
                    await self._db(self._desk.uploads.remember, parcel.share_as, receipt.file_id)
        except TelegramError as error:
            await self._respond(error, errand, parcel, allowance)
        else:
            allowance.succeed()
            await self._db(errand.delivered, parcel, receipt)
            # The id of an ephemeral message that has vanished may be given out again.
            if parcel.replaces and parcel.replaces != receipt.message_id:
                await take_down(self._bot, parcel, parcel.replaces)
        finally:
            self._sending.discard(lane)

    async def _carry(self, parcel: Parcel, allowance: Allowance, plain: bool = False) -> Receipt:
        try:
            return await carry(self._bot, parcel)
        except TelegramError as error:
            trouble = diagnose(error)
            if trouble is Trouble.UNCHANGED and parcel.edits:
                return Receipt(parcel.edits)
            if trouble is not Trouble.REJECTED or plain or parcel.lane.receiver:
                if isinstance(error, PostedInPublic):
                    self._pacer.allowance(parcel.lane.chat_id).spend(time.monotonic())
                raise
            log.warning("A message was rejected, and is sent plainer: %s", error)
        finally:
            # Counted on return, when Telegram has surely counted it too.
            allowance.spend(time.monotonic())
        await asyncio.sleep(allowance.ready_at() - time.monotonic())
        await self._pacer.slot()
        return await self._carry(parcel.plainer(), allowance, plain=True)

    async def _respond(
        self, error: TelegramError, errand: Errand, parcel: Parcel, allowance: Allowance
    ) -> None:
        chat_id, trouble = parcel.lane.chat_id, diagnose(error)
        if isinstance(error, RetryAfter):
            allowance.pause(seconds_to_wait(error))
            if not self._ephemerals_count and self._pacer.has_ephemerals(chat_id):
                self._ephemerals_count = True
                self._pacer.allowance(chat_id).pause(seconds_to_wait(error))
                await self._db(lacks.note, lacks.FREE_EPHEMERALS)
        elif isinstance(error, ChatMigrated):
            await self._db(posts.follow_upgrade, chat_id, error.new_chat_id)
            self.wake([Lane(error.new_chat_id)])
        elif trouble is Trouble.FILE_GONE and isinstance(parcel.photo, str):
            self._desk.uploads.forget(parcel.share_as)
        elif trouble is Trouble.AWAY:
            log.warning("Telegram is not answering: %s", error)
            allowance.back_off()
        else:
            await self._db(errand.failed, parcel, trouble)
            if parcel.lane.receiver:
                # The panel may have moved to its owner's private chat.
                self.wake([Lane(parcel.lane.receiver)])

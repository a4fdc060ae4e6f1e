"""The one sender. Each chat has its own lane, so that no chat can delay another."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterable
from datetime import timedelta

from django.utils import timezone
from telegram import Bot
from telegram.error import ChatMigrated, RetryAfter, TelegramError

from bot.delivery import outbox
from bot.delivery.api_calls import PostedInPublic, deliver, take_down
from bot.delivery.errors import ErrorKind, diagnose, seconds_to_wait
from bot.delivery.fair_queue import FairQueue
from bot.delivery.jobs.base import SendContext, SendJob
from bot.delivery.jobs.letter import LetterJob
from bot.delivery.message import Lane, OutgoingMessage, Receipt
from bot.delivery.pacing import Allowance, Pacer, Slot
from bot.delivery.sweeper import Sweeper
from bot.delivery.uploads import Uploads
from bot.messages import capabilities, posts
from core.db.retry import DATABASE_ERRORS
from core.db.threads import Database

log = logging.getLogger(__name__)

SCAN_SECONDS = 0.25
FULL_SCAN_SECONDS = 5
# A change is stamped a little before it is committed.
SCAN_OVERLAP = timedelta(seconds=1)
# Parcels are packed only just ahead of their slot, so a backlog never sends stale frames.
PACKED_AHEAD = 4
# A player who waits longer for a redrawn board or panel has their clock stopped. With no such
# wait, picking a dragon and going back would stop it for ever.
SLOW_SECONDS = 2
# When the line takes longer, the allowance is kept for what players need in order to move.
SWAMPED_SECONDS = 10
# After so many posts in a row, a chat's letters get one turn.
POSTS_IN_A_ROW = 3
# How long a tap's answer may wait for its panel. Telegram allows 15 seconds in all.
PANEL_SECONDS = 10


class Sender:
    def __init__(self, bot: Bot, db: Database, pacing: bool, give_way: Callable[[], None]) -> None:
        self._bot, self._db, self._give_way = bot, db, give_way
        self._context = SendContext(bot.username, Uploads(bot.id))
        self._pacer = Pacer(pacing)
        self._queue = FairQueue(PACKED_AHEAD)
        self._sweeper = Sweeper(bot, db)
        # Members whose panel takes no new picture, so that each tap of theirs sends a new one.
        self._resending_until: dict[int, float] = {}
        self._lanes: dict[Lane, asyncio.Task[None]] = {}
        self._woken: set[Lane] = set()
        self._touched: set[int] = set()
        self._looking = asyncio.Lock()
        self._sending: set[Lane] = set()
        self._waiting_since: dict[Lane, float] = {}
        self._hold_at = 0.0
        self._ephemerals_count = False
        self._stopping = False

    async def run(self) -> None:
        """Watches for work that workers, staff or an earlier run have left."""
        since, full_scan_at, loaded = timezone.now(), 0.0, False
        while True:
            started, full = timezone.now(), time.monotonic() >= full_scan_at
            try:
                if not loaded:
                    await self._db(self._context.uploads.load)
                    # The last run may have died with edits on their way.
                    await self._db(posts.doubt, posts.behind())
                    loaded = True
                if full:
                    self._ephemerals_count = await self._db(
                        capabilities.known, capabilities.FREE_EPHEMERALS
                    )
                self.wake(await self._db(outbox.lanes_with_work, None if full else since))
                await self._hold_clocks()
                await self._sweeper.look(None if full else since)
            except DATABASE_ERRORS as error:
                log.warning("The sender waits for the database: %s", error)
                await asyncio.sleep(1)
                continue
            since = started - SCAN_OVERLAP
            if full:
                full_scan_at = time.monotonic() + FULL_SCAN_SECONDS
                self._pacer.forget_quiet_chats()
                resending = self._resending_until.items()
                self._resending_until = {who: at for who, at in resending if at > time.monotonic()}
            await asyncio.sleep(SCAN_SECONDS)

    def wake(self, lanes: Iterable[Lane]) -> None:
        for lane in () if self._stopping else lanes:
            self._woken.add(lane)
            if lane not in self._lanes:
                self._waiting_since[lane] = time.monotonic()
                self._lanes[lane] = asyncio.create_task(self._work(lane))

    async def wake_matches(self, match_ids: set[int]) -> None:
        self._touched |= match_ids
        # One look serves all the taps that came during the last.
        async with self._looking:
            touched, self._touched = self._touched, set()
            lanes = await self._db(outbox.lanes_of, touched) if touched else []
        for lane, reposted in lanes:
            if lane.receiver and reposted:
                # A backlog must not outlast the tap that allows a panel: card backs, then hand.
                self._queue.hurry(lane, turns=2)
            self.wake([lane])

    def resends_panel_of(self, user_id: int) -> bool:
        return user_id in self._resending_until

    async def send_panel(self, user_id: int, match_ids: set[int]) -> None:
        """Returns once the member's panel is sent, since an answered tap may not allow one."""
        await self.wake_matches(match_ids)
        if sending := [task for lane, task in self._lanes.items() if lane.receiver == user_id]:
            await asyncio.wait(sending, timeout=PANEL_SECONDS)

    async def stop(self) -> None:
        """Lets messages on their way arrive and be noted. The rest wait in the database."""
        self._stopping = True
        for lane, task in self._lanes.items():
            if lane not in self._sending:
                task.cancel()
        await asyncio.gather(*self._lanes.values(), self._sweeper.stop(), return_exceptions=True)

    async def _hold_clocks(self) -> None:
        if time.monotonic() < self._hold_at:
            return
        self._hold_at = time.monotonic() + SLOW_SECONDS / 2
        slow = time.monotonic() - SLOW_SECONDS
        if chats := {lane.chat_id for lane, at in self._waiting_since.items() if at < slow}:
            await self._db(posts.hold_clocks, chats)

    async def _work(self, lane: Lane) -> None:
        posts_in_a_row = 0
        try:
            while lane in self._woken and not self._stopping:
                shared = self._ephemerals_count
                allowance = self._pacer.allowance(lane.chat_id, 0 if shared else lane.receiver)
                async with allowance.lock:
                    await asyncio.sleep(allowance.ready_at() - time.monotonic())
                    self._woken.discard(lane)
                    try:
                        if packed := await self._pack(lane, posts_in_a_row >= POSTS_IN_A_ROW):
                            letter = isinstance(packed[0], LetterJob)
                            posts_in_a_row = 0 if letter else posts_in_a_row + 1
                            await self._send(*packed, allowance)
                            # Asked now, or it would keep a place in the line for what may come.
                            if await self._db(outbox.has_work, lane, self._context):
                                self._woken.add(lane)
                    except Exception as error:
                        expected = isinstance(error, DATABASE_ERRORS)
                        log.warning("A delivery will be repeated: %s", error, exc_info=not expected)
                        allowance.back_off()
                        self._woken.add(lane)
        finally:
            del self._lanes[lane], self._waiting_since[lane]
            self._queue.forget(lane)

    async def _pack(
        self, lane: Lane, letters_turn: bool
    ) -> tuple[SendJob, OutgoingMessage, Slot] | None:
        """Returns when the parcel's slot has come."""
        joined_at = time.monotonic()
        async with self._queue.turn(lane):
            swamped = time.monotonic() - joined_at > SWAMPED_SECONDS
            if not (packed := await self._db(self._next_job, lane, swamped, letters_turn)):
                if swamped:
                    # What was passed over stands in line again, until it gets through in time.
                    self._woken.add(lane)
                return None
            job, outgoing = packed
            if not self._context.uploads.comes_second(outgoing):
                return job, outgoing, await self._pacer.slot()
        # Aside, so that only chats that want the same picture wait for it.
        await self._context.uploads.wait_for(outgoing.share_as)
        return job, outgoing, await self._pacer.slot()

    def _next_job(
        self, lane: Lane, swamped: bool, letters_turn: bool
    ) -> tuple[SendJob, OutgoingMessage] | None:
        # A rush of taps comes before drawing, which has parcels packed ahead.
        self._give_way()
        return outbox.next_job(lane, self._context, swamped, letters_turn)

    async def _send(
        self, job: SendJob, outgoing: OutgoingMessage, slot: Slot, allowance: Allowance
    ) -> None:
        lane = outgoing.lane
        self._sending.add(lane)
        try:
            outgoing = self._context.uploads.lighten(outgoing)
            receipt = await self._deliver(outgoing, slot, allowance)
        except TelegramError as error:
            await self._respond(error, job, outgoing, allowance)
        except Exception:
            log.exception("A message for chat %s cannot be sent", lane.chat_id)
            await self._db(job.give_up)
        else:
            allowance.succeed()
            await self._note(lambda: job.delivered(outgoing, receipt))
            self._waiting_since[lane] = time.monotonic()
            if outgoing.share_as and receipt.file_id and isinstance(outgoing.photo, bytes):
                await self._note(lambda: self._context.uploads.remember(outgoing.share_as, receipt))
            # The id of an ephemeral message that has vanished may be given out again.
            if outgoing.replaces and outgoing.replaces != receipt.message_id:
                await take_down(self._bot, outgoing, outgoing.replaces)
        finally:
            self._sending.discard(lane)

    async def _note(self, what_happened: Callable[[], None]) -> None:
        """Outlasts the database's absence: a send that went unnoted would be made twice."""
        while True:
            try:
                return await self._db(what_happened)
            except DATABASE_ERRORS:
                await asyncio.sleep(1)

    async def _deliver(
        self, outgoing: OutgoingMessage, slot: Slot, allowance: Allowance, plain: bool = False
    ) -> Receipt:
        try:
            return await deliver(self._bot, outgoing)
        except TelegramError as error:
            error_kind = diagnose(error)
            if error_kind is ErrorKind.UNCHANGED and outgoing.edits:
                return Receipt(outgoing.edits)
            if error_kind is not ErrorKind.REJECTED or plain or outgoing.lane.receiver:
                if isinstance(error, PostedInPublic):
                    self._pacer.allowance(outgoing.lane.chat_id).spend(time.monotonic())
                raise
            log.warning("A message was rejected, and is sent plainer: %s", error)
        finally:
            # Counted on return, when Telegram has surely counted it too.
            allowance.spend(time.monotonic())
            self._pacer.answered(slot)
        await asyncio.sleep(allowance.ready_at() - time.monotonic())
        return await self._deliver(
            outgoing.plainer(), await self._pacer.slot(), allowance, plain=True
        )

    async def _respond(
        self, error: TelegramError, job: SendJob, outgoing: OutgoingMessage, allowance: Allowance
    ) -> None:
        chat_id, error_kind = outgoing.lane.chat_id, diagnose(error)
        if isinstance(error, RetryAfter):
            allowance.pause(seconds_to_wait(error))
            # It has stood in the line once already.
            self._queue.hurry(outgoing.lane, turns=1)
            if not self._ephemerals_count and self._pacer.ephemerals_explain_flood(chat_id):
                self._ephemerals_count = True
                self._pacer.allowance(chat_id).pause(seconds_to_wait(error))
                await self._db(capabilities.note, capabilities.FREE_EPHEMERALS)
        elif isinstance(error, ChatMigrated):
            await self._db(posts.follow_upgrade, chat_id, error.new_chat_id)
            self.wake([Lane(error.new_chat_id)])
        elif error_kind is ErrorKind.FILE_GONE and isinstance(outgoing.photo, str):
            self._context.uploads.forget(outgoing.share_as)
        elif error_kind is ErrorKind.AWAY:
            log.warning("Telegram is not answering: %s", error)
            allowance.back_off()
            await self._note(job.unanswered)
        else:
            await self._db(job.failed, outgoing, error_kind)
            if receiver := outgoing.lane.receiver:
                if outgoing.edits and outgoing.photo and error_kind is not ErrorKind.MESSAGE_GONE:
                    kept = capabilities.KEPT_AFTER_REFUSAL.total_seconds()
                    self._resending_until[receiver] = time.monotonic() + kept
                # The panel may have moved to its owner's private chat.
                self.wake([Lane(receiver)])

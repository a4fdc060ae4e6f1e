"""Sending one packed message, and acting on what Telegram answers."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from telegram.error import ChatMigrated, RetryAfter, TelegramError

from bot.client import Client
from bot.delivery.api_calls import deliver, remove_buttons, take_down
from bot.delivery.errors import ErrorKind, PostedInPublic, diagnose, seconds_to_wait
from bot.delivery.fair_queue import FairQueue
from bot.delivery.jobs.announcement import AnnouncementJob
from bot.delivery.jobs.base import SendContext, SendJob
from bot.delivery.jobs.puzzle import PuzzleJob
from bot.delivery.jobs.tracked import TrackedJob
from bot.delivery.message import Lane, OutgoingMessage, Receipt
from bot.delivery.notes import Notes
from bot.delivery.pacing import Allowance, Pacer, Slot
from bot.messages import capabilities, tracking
from core.db.threads import Database

log = logging.getLogger(__name__)


@dataclass
class Transmitter:
    _bot: Client
    _db: Database
    _context: SendContext
    _notes: Notes
    _pacer: Pacer
    _queue: FairQueue
    _wake: Callable[[Iterable[Lane]], None]
    # Whether ephemeral messages have turned out to count toward their group's allowance.
    ephemerals_count: bool = False
    # Members whose panel takes no new picture, so that each tap of theirs sends a new one.
    _resending_until: dict[int, float] = field(default_factory=dict)

    def resends_panel_of(self, user_id: int) -> bool:
        return user_id in self._resending_until

    async def refresh(self) -> None:
        """What was learnt of the server lapses, and is then tried again."""
        resending = self._resending_until.items()
        self._resending_until = {who: at for who, at in resending if at > time.monotonic()}
        await self._db(self._context.read_missing)
        self.ephemerals_count = capabilities.FREE_EPHEMERALS in self._context.missing

    async def send(
        self, job: SendJob, outgoing: OutgoingMessage, slot: Slot, allowance: Allowance
    ) -> bool:
        """Says whether it was delivered."""
        try:
            outgoing = self._context.uploads.with_file_id(outgoing)
            # An announcement is plain already, and must not be cut short.
            plain = isinstance(job, AnnouncementJob)
            receipt = await self._deliver(outgoing, slot, allowance, plain)
        except TelegramError as error:
            await self._respond(error, job, outgoing, allowance)
            return False
        except Exception:
            log.exception("A message for chat %s cannot be sent", outgoing.lane.chat_id)
            await self._db(job.give_up)
            return False
        allowance.succeed()
        if isinstance(job, TrackedJob) and job.is_routine(outgoing):
            await self._notes.write(outgoing.lane, job)
        else:
            # A send that went unnoted would be made twice.
            await self._db.until_done(job.delivered, outgoing, receipt)
        if outgoing.share_as and receipt.file_id and isinstance(outgoing.photo, bytes):
            await self._db.until_done(self._context.uploads.remember, outgoing.share_as, receipt)
        # The id of an ephemeral message that has vanished may be given out again.
        if outgoing.replaces and outgoing.replaces != receipt.message_id:
            await self._take_down(outgoing, outgoing.replaces, allowance)
        return True

    async def _take_down(self, successor: OutgoingMessage, old: int, allowance: Allowance) -> None:
        """After 48 hours a message can only be edited, which takes from the allowance."""
        refused = await take_down(self._bot, successor, old) is ErrorKind.REJECTED
        if refused and not successor.lane.receiver:
            await asyncio.sleep(allowance.ready_at() - time.monotonic())
            slot = await self._pacer.slot()
            await remove_buttons(self._bot, successor.lane.chat_id, old)
            allowance.spend(time.monotonic())
            self._pacer.answered(slot)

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
        unsent = isinstance(error, RetryAfter | ChatMigrated)
        if isinstance(job, AnnouncementJob | PuzzleJob) and unsent:
            wait = seconds_to_wait(error) if isinstance(error, RetryAfter) else 0
            await self._db.until_done(job.put_back, wait)
        if isinstance(error, RetryAfter):
            allowance.pause(seconds_to_wait(error))
            # It has queued once already.
            self._queue.hurry(outgoing.lane, turns=1)
            if not self.ephemerals_count and self._pacer.ephemerals_explain_flood(chat_id):
                self.ephemerals_count = True
                self._pacer.allowance(chat_id).pause(seconds_to_wait(error))
                await self._db(capabilities.note, capabilities.FREE_EPHEMERALS)
        elif isinstance(error, ChatMigrated):
            await self._db(tracking.follow_upgrade, chat_id, error.new_chat_id)
            self._wake([Lane(error.new_chat_id)])
        elif error_kind is ErrorKind.FILE_GONE and isinstance(outgoing.photo, str):
            self._context.uploads.forget(outgoing.share_as)
        elif error_kind is ErrorKind.AWAY:
            log.warning("Telegram is not answering: %s", error)
            allowance.back_off()
            await self._db.until_done(job.unanswered)
        else:
            await self._db(job.failed, outgoing, error_kind)
            if receiver := outgoing.lane.receiver:
                if outgoing.edits and outgoing.photo and error_kind is not ErrorKind.MESSAGE_GONE:
                    kept = capabilities.KEPT_AFTER_REFUSAL.total_seconds()
                    self._resending_until[receiver] = time.monotonic() + kept
                # The panel may have moved to its owner's private chat, and a reply to the group.
                self._wake([Lane(receiver), Lane(chat_id)])

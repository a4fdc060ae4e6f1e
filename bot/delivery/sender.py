"""The one sender. Each chat has its own lane, so that no chat can delay another."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterable
from contextlib import suppress

from bot.client import Client
from bot.delivery import outbox
from bot.delivery.fair_queue import FairQueue
from bot.delivery.jobs.base import SendContext, SendJob
from bot.delivery.jobs.queued import QueuedJob
from bot.delivery.jobs.tracked import TrackedJob
from bot.delivery.message import Lane, OutgoingMessage
from bot.delivery.notes import Notes
from bot.delivery.pacing import Allowance, Pacer
from bot.delivery.scanner import Scanner
from bot.delivery.transmitter import Transmitter
from bot.delivery.uploads import Uploads
from core.db.retry import DATABASE_ERRORS
from core.db.threads import Database
from core.matches.changes import Change
from core.models import Match

log = logging.getLogger(__name__)

# Messages are packed only just ahead of their slot, so a backlog never sends stale frames.
PACKED_AHEAD = 4
# When the queue takes longer, what players need in order to move goes first.
BACKLOG_SECONDS = 10
# The rest then lets by all that came within this share of its wait, and no more. That keeps a
# board's wait under a minute with 1,000 duels and tables, whose messages take 69 s to go round.
PUT_BACK_SHARE = 0.55
# After so many redraws in a row, a chat's queued messages get one turn.
REDRAWS_IN_A_ROW = 3
# How long a tap's answer may wait for its panel. Telegram allows 15 seconds in all.
PANEL_SECONDS = 10

# With no message if there is only its note to write.
_Redraw = tuple[TrackedJob, OutgoingMessage | None]


class Sender:
    def __init__(
        self, bot: Client, db: Database, pacing: bool, give_way: Callable[[], None]
    ) -> None:
        self._db, self._give_way = db, give_way
        main_app, inline = bool(bot.bot.has_main_web_app), bool(bot.bot.supports_inline_queries)
        self._context = SendContext(bot.username, Uploads(bot.id), main_app, inline)
        self._pacer = Pacer(pacing)
        self._queue = FairQueue(PACKED_AHEAD)
        self._notes = Notes(db)
        self._transmitter = Transmitter(
            bot, db, self._context, self._notes, self._pacer, self._queue, self.wake
        )
        self._scanner = Scanner(bot, db, self)
        self._lanes: dict[Lane, asyncio.Task[None]] = {}
        self._woken: set[Lane] = set()
        # For a lane that has nothing else to send, a redraw that is packed already.
        self._ready: dict[Lane, _Redraw] = {}
        # Lanes that were at work during the present look, and so may have outdated its rows.
        self._ended: set[Lane] = set()
        self._touched: set[int] = set()
        self._looking = asyncio.Lock()
        self._sending: set[Lane] = set()
        self._waiting_since: dict[Lane, float] = {}
        self._put_back_to: dict[Lane, float] = {}
        self._stopping = False

    async def run(self) -> None:
        """Watches for work that other processes, or an earlier run, have left."""
        await self._db.until_done(self._context.uploads.load)
        await self._scanner.run()

    def wake(self, lanes: Iterable[Lane]) -> None:
        self._scanner.keep_awake()
        for lane in () if self._stopping else lanes:
            self._woken.add(lane)
            self._ready.pop(lane, None)
            if lane not in self._lanes:
                self._waiting_since[lane] = time.monotonic()
                self._lanes[lane] = asyncio.create_task(self._work(lane))

    async def wake_matches(self, match_ids: set[int]) -> None:
        self._touched |= match_ids
        # One look serves all the taps that came during the last.
        async with self._looking:
            self._ended.clear()
            touched, self._touched = self._touched, set()
            lanes = await self._db(outbox.lanes_of, touched) if touched else []
        for lane, reposted in lanes:
            if lane.receiver and reposted:
                # A backlog must not outlast the tap that allows a panel: card backs, then hand.
                self._queue.hurry(lane, turns=2)
            self.wake([lane])

    async def wake_after_move(self, match: Match) -> None:
        """Its messages are drawn from the match as this process has just stored it."""
        if not self.has_room:
            self._scanner.gather(Change(match.pk, match.version))
            return
        async with self._looking:
            self._ended.clear()
            redraws = await self._db(self._pack_together, match)
        for lane, redraw in redraws.items():
            idle = lane not in self._lanes and lane not in self._ended
            self.wake([lane])
            if idle and redraw and not self._stopping:
                self._ready[lane] = redraw
                self._notes.expect(lane, match.pk)

    @property
    def has_room(self) -> bool:
        return self._queue.has_room

    async def announce(self) -> None:
        """Gives one more group its announcement, if no other message is queuing to be sent."""
        announcer = self._context.announcer
        if Lane(announcer.chat_id or 0) in self._sending:
            self._scanner.hurry()
        elif self._queue.is_empty and (chat_id := await self._db(announcer.choose_next)):
            self.wake([Lane(chat_id)])
            self._scanner.hurry()

    def resends_panel_of(self, user_id: int) -> bool:
        return self._transmitter.resends_panel_of(user_id)

    async def send_panel(self, user_id: int, match_ids: set[int]) -> None:
        """Returns once the member's panel is sent, since an answered tap may not allow one."""
        await self.wake_matches(match_ids)
        if sending := [task for lane, task in self._lanes.items() if lane.receiver == user_id]:
            await asyncio.wait(sending, timeout=PANEL_SECONDS)

    async def send_ephemeral(self, lane: Lane) -> None:
        """The same for a reply. It takes a second turn if an edit has to be sent afresh."""
        self._queue.hurry(lane, turns=2)
        self.wake([lane])
        if sending := self._lanes.get(lane):
            await asyncio.wait([sending], timeout=PANEL_SECONDS)

    async def stop(self) -> None:
        """Lets messages on their way arrive and be noted. The rest wait in the database."""
        self._stopping = True
        for lane, task in self._lanes.items():
            if lane not in self._sending:
                task.cancel()
        await asyncio.gather(*self._lanes.values(), self._scanner.stop(), return_exceptions=True)

    def chats_waiting_for(self, seconds: float) -> set[int]:
        since = time.monotonic() - seconds
        return {lane.chat_id for lane, at in self._waiting_since.items() if at < since}

    async def tidy(self) -> None:
        self._pacer.forget_quiet_chats()
        await self._transmitter.refresh()

    async def _work(self, lane: Lane) -> None:
        redraws_in_a_row = 0
        try:
            while lane in self._woken and not self._stopping:
                allowance = self._pacer.allowance(*self._counted_as(lane))
                async with allowance.lock:
                    await asyncio.sleep(allowance.ready_at() - time.monotonic())
                    try:
                        job = await self._serve(
                            lane, allowance, redraws_in_a_row >= REDRAWS_IN_A_ROW
                        )
                        if job:
                            queued = isinstance(job, QueuedJob)
                            redraws_in_a_row = 0 if queued else redraws_in_a_row + 1
                    except Exception as error:
                        expected = isinstance(error, DATABASE_ERRORS)
                        log.warning("A delivery will be repeated: %s", error, exc_info=not expected)
                        allowance.back_off()
                        self._woken.add(lane)
                    finally:
                        self._sending.discard(lane)
                        self._notes.forget(lane)
        finally:
            del self._lanes[lane], self._waiting_since[lane]
            self._queue.forget(lane)
            self._ready.pop(lane, None)
            if self._looking.locked():
                self._ended.add(lane)

    async def _serve(self, lane: Lane, allowance: Allowance, queues_turn: bool) -> SendJob | None:
        """Returns the job whose message it sent, or tried to."""
        joined_at, put_back_to = time.monotonic(), self._put_back_to.pop(lane, None)
        async with self._queue.turn(lane, put_back_to):
            # What woke it while it waited is served by this turn.
            self._woken.discard(lane)
            waited = time.monotonic() - joined_at
            backlogged = not put_back_to and waited > BACKLOG_SECONDS
            ready, packed = self._ready.pop(lane, (None, None))
            job, outgoing = (
                (ready, packed)
                if ready and ready.snapshot and ready.snapshot.is_fresh and not backlogged
                else await self._db(self._pack, lane, backlogged, queues_turn)
            )
            if not job and backlogged and await self._db(outbox.has_work, lane, self._context):
                self._put_back_to[lane] = joined_at + PUT_BACK_SHARE * waited
                self._woken.add(lane)
                if not self._pacer.allowance(lane.chat_id).sent_since(joined_at):
                    # Its board takes this turn, or the group would hear nothing for longer still.
                    self._queue.bring_forward(Lane(lane.chat_id))
            if isinstance(job, TrackedJob):
                self._notes.expect(lane, job.tracked.match_id)
            first = outgoing and not self._context.uploads.comes_second(outgoing)
            slot = await self._pacer.slot() if first else None
        if not (job and outgoing):
            if ready and job is ready:
                self._sending.add(lane)
                await self._notes.write(lane, ready)
            return None
        if not slot:
            # Aside, so that only chats that want the same picture wait for it.
            await self._context.uploads.wait_for(outgoing.share_as)
            slot = await self._pacer.slot()
        self._sending.add(lane)
        if delivered := await self._transmitter.send(job, outgoing, slot, allowance):
            self._waiting_since[lane] = time.monotonic()
        # Packing a member's panel has shown that nothing else waited for them. In a backlog,
        # a scan finds the rest long before its turn could come.
        alone = job is ready or lane.receiver or backlogged
        if not (delivered and alone and isinstance(job, TrackedJob) and job.is_routine(outgoing)):
            # Asked now, or it would keep a place in the queue for what may come.
            self._woken.discard(lane)
            if await self._db(outbox.has_work, lane, self._context):
                self._woken.add(lane)
        return job

    def _counted_as(self, lane: Lane) -> Lane:
        return Lane(lane.chat_id) if self._transmitter.ephemerals_count else lane

    def _pack(
        self, lane: Lane, backlogged: bool, queues_turn: bool
    ) -> tuple[SendJob | None, OutgoingMessage | None]:
        # A rush of taps comes before drawing, which has messages packed ahead.
        self._give_way()
        return outbox.next_job(lane, self._context, backlogged, queues_turn) or (None, None)

    def _pack_together(self, match: Match) -> dict[Lane, _Redraw | None]:
        """Only those that can go at once. The others are read again when their turn comes."""
        self._give_way()
        redraws: dict[Lane, _Redraw | None] = {}
        for job in outbox.jobs_of(match, self._context):
            lane = Lane(job.tracked.chat_id, job.tracked.receiver)
            redraws[lane] = None
            free = lane not in self._lanes and self._pacer.is_ready(*self._counted_as(lane))
            if free and job.is_routine():
                # If it cannot be drawn, the way by rows says so and deals with it.
                with suppress(Exception):
                    redraws[lane] = job, job.pack()
        return redraws

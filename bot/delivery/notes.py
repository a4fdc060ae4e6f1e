"""Noting what a match's messages show in one write, when they are redrawn together."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field

from bot.delivery.jobs.tracked import TrackedJob, note_shown
from bot.delivery.message import Lane
from core.db.threads import Database

# How long a note waits for the match's other messages. No lane may send again so soon.
GATHER_SECONDS = 0.1


@dataclass
class _Batch:
    jobs: list[TrackedJob] = field(default_factory=list)
    complete: asyncio.Event = field(default_factory=asyncio.Event)


class Notes:
    def __init__(self, db: Database) -> None:
        self._db = db
        # The match whose message each lane has in hand.
        self._expected: dict[Lane, int] = {}
        self._open: dict[int, tuple[_Batch, asyncio.Task[None]]] = {}

    def expect(self, lane: Lane, match_id: int) -> None:
        self._expected[lane] = match_id

    def forget(self, lane: Lane) -> None:
        match_id = self._expected.pop(lane, None)
        if match_id in self._open and match_id not in self._expected.values():
            self._open[match_id][0].complete.set()

    async def write(self, lane: Lane, job: TrackedJob) -> None:
        """Returns once it is stored, or the lane would find the same message behind again."""
        match_id = job.tracked.match_id
        if match_id not in self._open:
            batch = _Batch()
            self._open[match_id] = batch, asyncio.create_task(self._store(match_id, batch))
        batch, storing = self._open[match_id]
        batch.jobs.append(job)
        self.forget(lane)
        await asyncio.shield(storing)

    async def _store(self, match_id: int, batch: _Batch) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(GATHER_SECONDS):
                await batch.complete.wait()
        del self._open[match_id]
        await self._db.until_done(note_shown, batch.jobs)

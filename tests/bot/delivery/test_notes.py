"""A match's edits are noted together, but none waits long for another."""

import asyncio
from types import SimpleNamespace

import pytest

from bot.delivery import notes
from bot.delivery.message import Lane

BOARD, PANEL, ELSEWHERE = Lane(-1), Lane(-1, 7), Lane(-2)
MATCHES = {BOARD: 1, PANEL: 1, ELSEWHERE: 2}


def writes(delivered, failed=()):
    """The lanes in each write, when all three had a message in hand."""
    made = []

    async def until_done(work, jobs):
        made.append([job.lane for job in jobs])

    async def run():
        book, writing = notes.Notes(SimpleNamespace(until_done=until_done)), []
        for lane, match_id in MATCHES.items():
            book.expect(lane, match_id)
        for lane in delivered:
            job = SimpleNamespace(lane=lane, tracked=SimpleNamespace(match_id=MATCHES[lane]))
            writing.append(asyncio.create_task(book.write(lane, job)))
            await asyncio.sleep(0.005)
        for lane in failed:
            book.forget(lane)
        await asyncio.wait_for(asyncio.gather(*writing), 20)

    asyncio.run(run())
    return made


@pytest.fixture
def patient(monkeypatch):
    monkeypatch.setattr(notes, "GATHER_SECONDS", 600)


def test_a_note_waits_for_its_own_matchs_messages_alone(patient):
    assert writes([BOARD, ELSEWHERE, PANEL]) == [[ELSEWHERE], [BOARD, PANEL]]


def test_a_message_that_failed_is_not_waited_for(patient):
    assert writes([BOARD], failed=[PANEL]) == [[BOARD]]


def test_a_message_that_hangs_is_not_waited_out():
    assert writes([BOARD]) == [[BOARD]]

"""A match that is held in memory saves queries, and never stands in for a newer one."""

import asyncio
import queue
import random
import threading
from contextlib import closing
from functools import partial

import pytest
from django.db import DatabaseError, connection
from django.db.models import F

from core.db.notifications import listening_here
from core.db.threads import Database
from core.games.registry import position_of
from core.matches import changes, deadlines, failures, held, open_boards, timeouts
from core.matches.moves import legal_moves, make_move, move_in
from core.models import Match, Move, Seat
from core.models.locks import locked_match, unlocked_match
from tests.faults.tables import DICE, DRAGON, fresh, listen, move, mover, start

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.postgresql]


class Process:
    """An event loop with a writer, as in `web`, and a follower, as in the bot."""

    def __init__(self, db):
        self.writer, self.loop = held.Writer(db), asyncio.new_event_loop()
        self.connected, self.bot_heard = queue.Queue(), queue.Queue()
        connected = partial(self.connected.put, True)
        self._tasks = [
            self.loop.create_task(self.writer.follow(lambda _: None, connected)),
            self.loop.create_task(changes.follow(self.bot_heard.put, connected)),
        ]
        self._thread = threading.Thread(
            target=self.loop.run_until_complete, args=[asyncio.wait(self._tasks)]
        )
        self._thread.start()
        self.until_connected()

    def until_connected(self):
        for _ in self._tasks:
            self.connected.get(timeout=60)

    def step(self, *matches, choose=min, for_chat=True):
        """The next move of each, all at once. Gives whether each was stored, or its error."""

        def work(match):
            chosen = choose(legal_moves(match, match.seated[match.turn_seat]))
            return move_in(match, mover(match), match.decision, chosen, on_board=True)

        async def one(match):
            match.wakes_bot = for_chat
            return bool(await self.writer.change(match, work))

        async def together():
            return await asyncio.gather(*map(one, matches), return_exceptions=True)

        return asyncio.run_coroutine_threadsafe(together(), self.loop).result(60)

    def close(self):
        for task in self._tasks:
            self.loop.call_soon_threadsafe(task.cancel)
        self._thread.join()
        self.loop.close()


@pytest.fixture
def process():
    with closing(Database("held", 1)) as db, closing(Process(db)) as running:
        yield running


def hold(match):
    match = unlocked_match(match.pk)
    for seat in match.seated:
        open_boards.note_use(seat)
    return match


def columns(row):
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


def everything(match):
    people = [columns(row) for seat in match.seated for row in (seat, seat.player)]
    return columns(match) | {"state": position_of(match)}, columns(match.group), people


@pytest.mark.parametrize("game", [DICE, DRAGON])
def test_what_is_held_is_what_is_stored_to_the_end(process, game):
    match, rng, locked = hold(start(game, quick=game == DRAGON)), random.Random(1), 0
    while match.is_open:
        assert everything(match) == everything(fresh(match))
        if process.step(match, choose=rng.choice) != [True]:
            match, locked = fresh(match), locked + 1
            make_move(match, mover(match), match.decision, 0)
            match = hold(match)
    assert match.moves.count() == match.move_count > 4 * locked > 0
    assert match.transfers.exists() or game == DRAGON


def lease_to_a_worker(match):
    Match.objects.update(due_at=F("started_at"))
    assert timeouts.lease_due()


WRITERS = {
    "a move": move,
    "a stopped clock": lambda match: deadlines.unreachable(match.pk),
    "time given back": lambda _: listen(seconds=1),
    "a failure": lambda match: failures.note_failure(match.pk),
    "beat": lease_to_a_worker,
    "a restore": lambda _: Match.objects.update(changed_at=F("opened_at")),
}


@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
def test_every_other_writer_is_noticed(process, write):
    match = hold(start(DRAGON))
    write(fresh(match))
    stored = everything(fresh(match)), Move.objects.count()
    assert process.step(match) == [False]
    assert (everything(fresh(match)), Move.objects.count()) == stored


def test_of_two_at_once_one_is_stored(process):
    match = start(DRAGON)
    assert sorted(process.step(hold(match), hold(match))) == [False, True]


def test_work_that_needs_a_query_stores_nothing(process):
    match = start(DRAGON)
    Seat.objects.update(timeouts=1)
    assert process.step(hold(match)) == [False]
    assert fresh(match).version == match.version


def test_a_write_that_fails_is_no_fault_of_those_that_share_its_commit(process):
    matches = [hold(start(DRAGON)) for _ in range(4)]
    bad, versions = matches[2], [match.version for match in matches]
    Move.objects.create(match=bad, number=bad.move_count + 1, seat=0, round=1, turn=1)
    for match, version, stored in zip(matches, versions, process.step(*matches), strict=True):
        assert isinstance(stored, DatabaseError if match is bad else bool)
        assert fresh(match).version == version + (stored is True)
    assert process.step(hold(matches[3])) == [True]


def test_the_bot_hears_only_of_what_a_chat_shows(process):
    quiet, shown = hold(start(DRAGON)), hold(start(DRAGON))
    changes.announce(0, 1)
    while process.bot_heard.get(timeout=60).match_id:
        pass
    assert process.step(quiet, for_chat=False) == process.step(shown) == [True]
    assert process.bot_heard.get(timeout=60) == (shown.pk, shown.version)


def test_a_resting_beat_is_told_of_a_move_that_no_chat_shows(process):
    match, told = hold(start(DRAGON)), []
    with listening_here(changes.BOARDS_CHANNEL, told.append):
        assert process.step(match, for_chat=False) == [True]
    # On PostgreSQL it never rests.
    assert len(told) == (connection.vendor == "sqlite")


@pytest.mark.postgresql_only
def test_a_locked_match_keeps_no_other_waiting(process):
    locked, free = hold(start(DRAGON)), hold(start(DRAGON))
    with locked_match(locked.pk):
        assert process.step(locked) == [False]
        assert process.step(free) == [True]


@pytest.mark.postgresql_only
def test_writing_goes_on_after_the_connection_is_lost(process):
    match = hold(start(DRAGON))
    assert process.step(match) == [True]
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
            "WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )
    process.until_connected()
    assert process.step(hold(match)) == [True]

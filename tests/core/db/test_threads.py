import asyncio
import threading
from contextlib import closing
from unittest.mock import patch

import pytest
from django.db import connection

from core.db import threads
from core.db.threads import Database
from core.health import heartbeats
from core.models import Role


def test_one_thread_does_all_the_work_in_order_while_nothing_holds_it_up(monkeypatch):
    monkeypatch.setattr(threads, "PATIENCE_SECONDS", 60)
    done = []

    def note(number):
        done.append((number, threading.get_ident()))

    async def crowd(db):
        await asyncio.gather(*(db(note, number) for number in range(50)))

    with closing(Database("test", 4)) as db:
        asyncio.run(crowd(db))
    assert done == [(number, done[0][1]) for number in range(50)]


@pytest.mark.parametrize("busy", [False, True])
def test_work_goes_round_a_stuck_thread_and_runs_once(busy, monkeypatch):
    freed, runs = threading.Event(), []

    def stuck():
        while not freed.wait(0 if busy else 60):
            pass

    async def behind_it(db):
        first = asyncio.ensure_future(db(stuck))
        await asyncio.sleep(0)
        try:
            await asyncio.wait_for(db(runs.append, "ran"), 60)
            # Later work does not wait to find out for itself.
            monkeypatch.setattr(threads, "PATIENCE_SECONDS", 600)
            await asyncio.wait_for(db(runs.append, "next"), 30)
        finally:
            freed.set()
            await first

    with closing(Database("test", 2)) as db:
        asyncio.run(behind_it(db))
    assert runs == ["ran", "next"]


def test_only_the_head_of_a_backlog_watches_for_a_hold_up():
    freed = threading.Event()

    async def timers_of_a_backlog(db):
        work = asyncio.gather(*(db(freed.wait, 60) for _ in range(500)))
        with patch.object(asyncio, "wait", wraps=asyncio.wait) as timed:
            await asyncio.sleep(0)
        freed.set()
        assert await work == [True] * 500
        return timed.call_count

    with closing(Database("test", 2)) as db:
        assert asyncio.run(timers_of_a_backlog(db)) == threads.MOST_IN_HAND


def test_others_wait_out_a_rush_but_not_a_job_or_two(monkeypatch):
    monkeypatch.setattr(threads, "LULL_SECONDS", 60)
    freed = threading.Event()

    async def waits_with(db, jobs):
        freed.clear()
        work = asyncio.gather(*(db(freed.wait, 60) for _ in range(jobs)))
        await asyncio.sleep(0)
        other = asyncio.ensure_future(asyncio.to_thread(db.wait_for_lull))
        _, waiting = await asyncio.wait([other], timeout=0.05 if jobs == threads.RUSH else 30)
        freed.set()
        await asyncio.wait_for(asyncio.gather(work, other), 30)
        return bool(waiting)

    with closing(Database("test", 1)) as db:
        assert not asyncio.run(waits_with(db, threads.RUSH - 1))
        assert asyncio.run(waits_with(db, threads.RUSH))


def test_work_that_is_called_off_while_it_waits_never_runs():
    freed, runs = threading.Event(), []

    async def call_off(db):
        first, second = map(asyncio.ensure_future, (db(freed.wait, 60), db(runs.append, "ran")))
        await asyncio.sleep(0)
        second.cancel()
        await asyncio.wait([second])
        await asyncio.sleep(0)
        freed.set()
        await first

    with closing(Database("test", 1)) as db:
        asyncio.run(call_off(db))
    assert runs == []


@pytest.mark.postgresql
@pytest.mark.django_db(transaction=True)
def test_only_the_bots_own_connections_keep_their_plans():
    def kept_plans():
        for _ in range(5):
            heartbeats.last(Role.BOT)
        if connection.vendor != "postgresql":
            return 0
        with connection.cursor() as cursor:
            cursor.execute("SELECT count(*) FROM pg_prepared_statements")
            return cursor.fetchone()[0]

    with closing(Database("test", 1)) as db:
        assert asyncio.run(db(kept_plans)) == (connection.vendor == "postgresql")
    assert kept_plans() == 0

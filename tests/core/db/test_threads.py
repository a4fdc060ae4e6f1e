import asyncio
import threading
from contextlib import closing

import pytest
from django.db import connection

from core.db import threads
from core.db.threads import Database
from core.health import heartbeats
from core.models import Role


@pytest.mark.postgresql_only
def test_work_goes_round_a_stuck_thread():
    freed = threading.Event()

    async def behind_it(db):
        return await asyncio.gather(db(freed.wait, 60), db(freed.set))

    with closing(Database("test", 2)) as db:
        assert asyncio.run(behind_it(db)) == [True, None]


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

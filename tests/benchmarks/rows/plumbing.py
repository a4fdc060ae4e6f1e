"""What prepared queries save beside Django's own."""

import asyncio
import json
import sys
import time
from collections import defaultdict
from contextlib import ExitStack, closing, contextmanager
from itertools import count, groupby
from statistics import median
from types import SimpleNamespace
from unittest.mock import patch

from telegram import Update

from bot.delivery import outbox
from bot.delivery.jobs.base import SendContext
from bot.delivery.message import Receipt
from bot.delivery.uploads import Uploads
from bot.dispatch.flood_guard import FloodGuard
from bot.dispatch.handle import handle
from bot.intake import store
from core.db import prepared
from core.db.notifications import notify
from core.db.threads import Database
from tests.benchmarks.figures import Figure, ms
from tests.benchmarks.stage import stage
from tests.benchmarks.tables import live_tables

ROUNDS = 10
TABLES_A_TURN = 20
WAYS = ("as built", "Django's own queries")
BOT = SimpleNamespace(username="dragonbowl_bot")
_ids = count(1)


def measure():
    with stage(limited=False) as on:
        # Rounded up to whole copies. The first round only warms up.
        needed = (ROUNDS + 1) * len(WAYS) * TABLES_A_TURN
        tables = live_tables(on.telegram, needed + 40, taps=2)
        with closing(Database("plumbing", 4)) as db:
            seconds = asyncio.run(_in_turn(tables, db))
    for what in ("move", "redraw"):
        built = median(seconds[WAYS[0], what][1:])
        for way in WAYS:
            own = median(seconds[way, what][1:])
            yield Figure(f"processor a {what}: {way}", f"{ms(own)} ({own / built:.2f} times)")


async def _in_turn(tables, run):
    seconds, context = defaultdict(list), SendContext(BOT.username, Uploads(1))
    for _ in range(ROUNDS + 1):
        for way in WAYS:
            some = [tables.pop() for _ in range(TABLES_A_TURN)]
            with _plain_queries() if way == WAYS[1] else ExitStack():
                for what, work in (("move", _move), ("redraw", _redraw)):
                    began = time.process_time()
                    done = await asyncio.gather(*(run(work, table, context) for table in some))
                    seconds[way, what].append((time.process_time() - began) / sum(done))
    return seconds


def _move(table, context):
    seat, data = next(step for step in table.steps if not step.data.startswith("pick"))
    user = {"id": table.players[seat].id, "first_name": table.players[seat].name, "is_bot": False}
    tap = {"id": "1", "from": user, "chat_instance": "1", "data": data.format(table.match_id)}
    [stored] = store.stored_updates_of(1, [{"update_id": next(_ids), "callback_query": tap}])
    store.store([stored])
    handle(stored, Update.de_json(json.loads(stored.payload), BOT), FloodGuard(False))
    return 1


def _redraw(table, context):
    """Returns how many messages it drew."""
    packed = [outbox.next_job(lane, context) for lane, _ in outbox.lanes_of({table.match_id})]
    for job, outgoing in filter(None, packed):
        job.delivered(outgoing, Receipt(1))
        outbox.has_work(outgoing.lane, context)
    return sum(map(bool, packed))


@contextmanager
def _plain_queries():
    def insert(rows, **how):
        for model, alike in groupby(rows, type):
            model.objects.bulk_create(alike, **how)

    def save(row, *columns, adding=(), **notifying):
        insert(adding)
        row.save(update_fields=columns or None)
        if notifying:
            notify(*notifying["notify"])

    plain = {
        prepared.save: save,
        prepared.update: lambda model, where, **new: model.objects.filter(**where).update(**new),
        prepared.insert: insert,
    }
    runner = prepared.prepared(list).__code__
    with ExitStack() as stack:
        for module in [m for name, m in sys.modules.items() if name.startswith(("bot.", "core."))]:
            for name, member in list(vars(module).items()):
                if getattr(member, "__code__", None) is runner:
                    stack.enter_context(patch.object(module, name, _listing(member.__wrapped__)))
                elif any(member is each for each in plain):
                    stack.enter_context(patch.object(module, name, plain[member]))
        yield


def _listing(query):
    return lambda *args: list(query(*args))

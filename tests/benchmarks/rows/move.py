"""A move, from its update to its answer, against a bare handler that updates one locked row."""

import os
import sys
from contextlib import contextmanager
from dataclasses import replace
from statistics import median

from bot.practice.server import running
from bot.practice.telegram import Telegram
from core.models import Player
from tests.benchmarks.figures import Figure, at_most, ms, spread
from tests.benchmarks.stage import stage
from tests.benchmarks.tables import DICE, DRAGON, live_tables
from tests.benchmarks.tapping import none_refused, timed_tap, until_drawn
from tests.cluster.processes import Process
from tests.cluster.roles import ROOT

TAPS = 200
WARM_UP = 40


def measure():
    with stage(limited=True) as on:
        tables = live_tables(on.telegram, WARM_UP + TAPS, taps=2)
        on.start()
        ours, theirs = {DICE: [], DRAGON: []}, []
        with _bare_bot(on) as other:
            meter = on.meter()
            # In turn, so that whatever else the machine does falls on both alike.
            for number, table in enumerate(tables):
                if table.steps[0].data.startswith("pick"):
                    timed_tap(on.telegram, table)
                    until_drawn()
                bare = timed_tap(other, replace(table, steps=table.steps.copy()))
                own = timed_tap(on.telegram, table)
                until_drawn()
                if number >= WARM_UP:
                    theirs.append(bare)
                    ours[table.game].append(own)
            yield meter.figure()

        yield Figure("the bare handler", spread(theirs))
        for game, times in ours.items():
            ratio, beside = median(times) / median(theirs), f"({ms(median(times))})"
            yield at_most(f"{game.label}, median", ratio, 2, " times", 2, beside)
        yield none_refused()
        yield Figure("queries", "pinned by tests/bot/test_query_counts.py")


@contextmanager
def _bare_bot(on):
    """Yields its own stand-in, which has the same chats."""
    Player.objects.create(telegram_id=1)
    other = Telegram()
    other.users, other.chats = on.telegram.users, on.telegram.chats
    with running(other) as url:
        settings = {"DATABASE_URL": on.site.postgres.url, "PYTHONPATH": str(ROOT)}
        bare = Process(
            "bare-bot",
            [sys.executable, "-m", "tests.benchmarks.bare_bot"],
            on.site.folder,
            probe=lambda: other.updates.poller,
            env=os.environ | settings | {"BARE_TOKEN": other.token, "BARE_API_URL": url},
        )
        bare.start()
        try:
            bare.wait_until_ready()
            yield other
        finally:
            bare.stop()

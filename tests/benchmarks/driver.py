"""Runs one release, does each piece of work named on its input, and answers with a line of JSON.

It also runs inside release 0.2.0, so it may use only what both have.
"""

import asyncio
import json
import os
import random
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from unittest.mock import patch

import psutil
from django.core.management import call_command
from django.db import connection

from bot.practice.mini_app import init_data
from bot.practice.server import running
from bot.practice.telegram import Limits, Telegram
from core.demo.play import POLICIES
from core.games.dragon.game import legal_moves
from core.models import Match
from tests.benchmarks.board_clients import Board, StreamBoard, allow_files, open_all, session
from tests.benchmarks.copying import COPIED
from tests.benchmarks.live_boards import key_of
from tests.benchmarks.stage import stage
from tests.benchmarks.tables import DRAGON, live_tables
from tests.benchmarks.tapping import answer_times, none_refused, until_drawn
from tests.cluster.processes import Process, free_port
from tests.cluster.roles import DRAGONBOWL, INHERITED

TAPPED_DUELS = 16
MOST_TAPS = 14
TAP_GAP = 0.05
MOVES_A_DUEL = 4
# For what a process does after it has answered.
SETTLE_SECONDS = 0.2
RUSH_SECONDS = 20
RUSHING_PLAYERS = 50


class Site:
    """The processes that serve, and the duels that they are given."""

    def __init__(self, telegram, tables, port):

        self.telegram, self.tables, self.processes = telegram, tables, []
        self._root = f"http://127.0.0.1:{port}"
        keys = {match.pk: key_of(match) for match in Match.objects.all()}
        self._seats = [
            [(keys[table.match_id], init_data(telegram, player)) for player in table.players]
            for table in tables
        ]

    def ready(self):
        return True

    def tap(self):
        """A move in each tapped duel, with the redraws of its board and panels."""

        tables = self.tables[:TAPPED_DUELS]
        picking = [table for table in tables if table.steps[0].data.startswith("pick")]
        answer_times([table.tap(self.telegram) for table in picking])
        time.sleep(SETTLE_SECONDS)
        until_drawn()
        with self._metered() as cost:
            for table in tables:
                self.telegram.answer(table.tap(self.telegram), 60)
                time.sleep(TAP_GAP)
            time.sleep(SETTLE_SECONDS)
            until_drawn()
        assert none_refused().met, "a refusal is less work than a move"
        return cost | {"moves": len(tables)}

    def socket(self):
        return asyncio.run(self._play(Board))

    def post(self):
        return asyncio.run(self._play(StreamBoard))

    def rush(self):
        """Moves a second with every board open, when each follows the last at once."""
        return asyncio.run(self._rush())

    async def _play(self, kind):
        pairs, moves = self._pairs(kind)[TAPPED_DUELS:], 0
        async with session() as http:
            watching = await open_all(http, pairs)
            await asyncio.sleep(SETTLE_SECONDS)
            with self._metered() as cost:
                for pair in pairs * MOVES_A_DUEL:
                    moves += await _move(http, pair)
                await asyncio.sleep(SETTLE_SECONDS)
            _close(watching)
        return cost | {"moves": moves}

    async def _rush(self):
        async def play(some):
            moves = 0
            while time.monotonic() < began + RUSH_SECONDS:
                some.append(some.pop(0))
                moves += await _move(http, some[-1])
            return moves

        pairs = self._pairs(StreamBoard)
        async with session() as http:
            watching, began = await open_all(http, pairs), time.monotonic()
            shares = (pairs[first::RUSHING_PLAYERS] for first in range(RUSHING_PLAYERS))
            rate = sum(await asyncio.gather(*map(play, shares))) / (time.monotonic() - began)
            _close(watching)
        return rate

    def _pairs(self, kind):
        return [[kind(self._root, *seat) for seat in seats] for seats in self._seats]

    @contextmanager
    def _metered(self):
        cost, sent, before = {}, self._sent(), self._seconds()
        yield cost
        cost["seconds"] = {name: now - before[name] for name, now in self._seconds().items()}
        cost["messages"] = self._sent() - sent

    def _sent(self):
        return sum(call.method.startswith(("send", "edit")) for call in self.telegram.calls())

    def _seconds(self):
        seconds = Counter()
        for each in self.processes:
            parent = psutil.Process(each.pid)
            for process in (parent, *parent.children(recursive=True)):
                with suppress(psutil.NoSuchProcess):
                    seconds[each.name.partition("-")[0]] += sum(process.cpu_times()[:4])
        return seconds


async def _move(http, pair):
    """Returns whether the duel had a move left, once both boards have it."""
    mover = next((board for board in pair if board.state["legal"]), None)
    if mover:
        async with asyncio.timeout(60):
            version = await mover.move(http)
            while any(board.received[-1][0] < version for board in pair):  # noqa: ASYNC110
                await asyncio.sleep(0.002)
    return bool(mover)


def _close(watching):
    assert not any(task.done() for task in watching), "a board has closed"
    for task in watching:
        task.cancel()


def _choose(view, level, rng):
    """Each release's own computer would play the same cards to different positions."""
    moves = sorted(legal_moves(view))
    keen = [move for move in moves if move.startswith(("summon", "call", "claim"))]
    spare = [m for m in moves if m.startswith("discard") and view.hand.count(m.split()[1]) == 1]
    return rng.choice(keen or spare or moves)


def _duels(telegram, count):
    """Half are played by taps. The rest are in no chat, so that a move there costs no redraw."""

    # Copying needs PostgreSQL, and the same secrets deal both releases the same cards.
    with (
        patch("tests.benchmarks.tables.multiplied", lambda times: nullcontext()),
        patch("secrets.token_bytes", random.Random(0).randbytes),
        patch.object(type(POLICIES[DRAGON]), "computer_move", staticmethod(_choose)),
        patch("tests.benchmarks.tables.choose", _choose),
    ):
        made = live_tables(telegram, count, MOST_TAPS, [DRAGON], originals=count)
    [messages] = (model for model in COPIED if model._meta.app_label == "bot")
    messages.objects.filter(match__in=[table.match_id for table in made[TAPPED_DUELS:]]).delete()
    return made


@contextmanager
def roles(crowd=None):
    """On PostgreSQL. A crowd of duels is redrawn at Telegram's limits, as in the row `boards`."""

    with stage(limited=bool(crowd)) as on:
        if crowd:
            allow_files(8 * int(crowd))
            tables = live_tables(on.telegram, int(crowd), taps=1, games=[DRAGON])
            on.telegram.faults.delay(0.15)
        else:
            tables = _duels(on.telegram, 2 * TAPPED_DUELS)
        site = Site(on.telegram, tables, port := free_port())
        site.processes = [*on.start(f"web --port {port}"), on.site.postgres, on.site.redis]
        yield site


@contextmanager
def serve():
    """One process, on SQLite."""

    telegram = Telegram(limits=Limits.lifted(), keep_photos=False)
    with running(telegram) as url, tempfile.TemporaryDirectory(prefix="dragonbowl-") as folder:
        connection.settings_dict["NAME"] = Path(folder, "dragonbowl.sqlite3")
        call_command("migrate", verbosity=0)
        site = Site(telegram, _duels(telegram, 2 * TAPPED_DUELS), port := free_port())
        settings = {name: os.environ[name] for name in INHERITED if name in os.environ} | {
            "PYTHONPATH": os.environ["PYTHONPATH"],
            "DRAGONBOWL_HOME": folder,
            "TELEGRAM_BOT_TOKEN": telegram.token,
            "TELEGRAM_API_URL": url,
            "TELEGRAM_PACING": "off",
        }
        command = [*DRAGONBOWL, "serve", "--port", port]
        process = Process("serve", command, Path(folder), "Ready.", env=settings)
        site.processes = [process]
        process.start()
        try:
            process.wait_until_ready()
            yield site
        finally:
            process.stop()


def main():
    deployment, *arguments = sys.argv[1:]
    sys.setswitchinterval(0.001)
    random.seed(0)
    with {"roles": roles, "serve": serve}[deployment](*arguments) as site:
        for line in sys.stdin:
            print(json.dumps(getattr(site, line.strip())()), flush=True)

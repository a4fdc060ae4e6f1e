"""A move on the live board, against a bare endpoint with one locked update and one notification."""

import asyncio
import os
import sys
import time
from statistics import median

from core.models import Player
from tests.benchmarks.board_clients import session
from tests.benchmarks.figures import Figure, at_most, ms, spread
from tests.benchmarks.live_boards import duels
from tests.benchmarks.stage import stage
from tests.cluster.processes import Process, free_port
from tests.cluster.roles import ROOT

WAYS = ("by the page", "by POST, with both boards open", "by POST, with none")
MOVES = 360
# Whole rounds of the ways.
WARM_UP = 120
# So that each finds its server at rest.
PAUSE = 0.02


def measure():
    with stage(limited=True) as on:
        command, pairs = duels(on, WARM_UP + MOVES)
        Player.objects.create(telegram_id=1)
        on.site.start(command)
        port, settings = (
            free_port(),
            {"DATABASE_URL": on.site.postgres.url, "PYTHONPATH": str(ROOT)},
        )
        line = [sys.executable, "-m", "tests.benchmarks.bare_endpoint", port]
        bare = Process("bare", line, on.site.folder, "running on", env=os.environ | settings)
        bare.start()
        try:
            bare.wait_until_ready()
            times = asyncio.run(_in_turn(pairs, f"http://127.0.0.1:{port}/"))[WARM_UP:]
        finally:
            bare.stop()

    theirs = [each for _, each in times]
    yield Figure("the bare endpoint", spread(theirs))
    for place, what in enumerate(WAYS):
        ours = median(own for own, _ in times[place :: len(WAYS)])
        yield at_most(f"{what}, median", ours / median(theirs), 1, " times", 2, f"({ms(ours)})")


async def _in_turn(pairs, bare):
    async def bare_move(http):
        async with http.post(bare, json={"decision": 1, "move": "draw"}) as response:
            await response.json()

    times = []
    async with session() as http:
        for number, pair in enumerate(pairs):
            way = number % len(WAYS)
            opened = [await (board.read if way == 2 else board.open)(http) for board in pair]
            mover = next(board for board in pair if board.state["legal"])
            move = mover.post(http) if way else mover.move(http)
            times.append((await _timed(move), await _timed(bare_move(http))))
            for stream in filter(None, opened):
                stream.cancel()
    return times


async def _timed(call):
    await asyncio.sleep(PAUSE)
    began = time.perf_counter()
    await call
    return time.perf_counter() - began

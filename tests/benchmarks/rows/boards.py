"""2,000 open live boards at three times the moves of 0.2.0, while the bot redraws the groups.

Release 0.2.0 goes first, with as many boards, and makes all the moves that it can.
"""

import asyncio
import math
import time
from collections import deque
from contextlib import asynccontextmanager

from tests.benchmarks.board_clients import allow_files, open_all, session
from tests.benchmarks.figures import Figure, at_least, at_most, megabytes, percentile, spread
from tests.benchmarks.live_boards import duels
from tests.benchmarks.releases import BASELINE, baseline, driven
from tests.benchmarks.stage import stage

DUELS = 1000
TIMES = 3
SECONDS = 40
P99_MS = 250


def measure():
    with baseline() as old, driven(old, "roles", DUELS) as ask:
        theirs = ask("rush")
    yield Figure(f"moves made by {BASELINE}", f"{theirs:.0f} a second")
    allow_files(8 * DUELS)
    with stage(limited=True) as on:
        command, pairs = duels(on, DUELS)
        on.telegram.faults.delay(0.15)
        *_, web = on.start(command)
        yield from asyncio.run(_figures(on, web, pairs, theirs))


async def _figures(on, web, pairs, theirs):
    async with opened(pairs) as (http, watching):
        meter = on.meter()
        waits = await play(http, deque(pairs), math.ceil(TIMES * theirs), SECONDS)
        rate = len(waits) / SECONDS
        return [
            meter.figure(),
            at_least("moves made", rate / theirs, TIMES, " times", 2, f"({rate:.0f} a second)"),
            Figure("on the opponent's board", spread(waits)),
            at_most("on the opponent's board, p99", percentile(waits, 99) * 1000, P99_MS, " ms"),
            at_most(f"web process, with {len(watching):,} boards", megabytes(web), 400, " MB"),
            at_most("boards that closed", sum(each.done() for each in watching), 0),
        ]


@asynccontextmanager
async def opened(pairs):
    async with session() as http:
        watching = await open_all(http, pairs)
        try:
            yield http, watching
        finally:
            for each in watching:
                each.cancel()


async def play(http, ready, rate, seconds):
    """Returns, for each move made, the seconds until the opponent had it."""
    began, moves = time.perf_counter(), []
    for number in range(rate * seconds):
        # Timed from when it was due, so that a backlog here cannot hide one there.
        due = began + number / rate
        await asyncio.sleep(due - time.perf_counter())
        moves.append(asyncio.create_task(_move(http, ready, due)))
    made = [each for each in await asyncio.gather(*moves) if each]
    await asyncio.sleep(1)
    return [other.saw_at(version) - due for other, version, due in made]


async def _move(http, ready, due):
    """In the duel that has waited longest. One that is over, or not yet seen, goes to the back."""
    for _ in range(len(ready)):
        pair = ready.popleft()
        for mover, other in (pair, pair[::-1]):
            if mover.state["legal"]:
                version = await mover.move(http)
                ready.append(pair)
                return other, version, due
        ready.append(pair)
    return None

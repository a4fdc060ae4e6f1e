"""2,000 open live boards, and 150 moves a second for a minute, while the bot redraws the groups."""

import asyncio
import resource
import time
from collections import deque

import psutil

from tests.benchmarks.figures import Figure, at_least, at_most, percentile, spread
from tests.benchmarks.live_boards import duels, session
from tests.benchmarks.stage import stage

DUELS = 1000
RATE = 150
SECONDS = 60
OPENED_AT_ONCE = 40


def measure():
    # The web process inherits this.
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8 * DUELS), most))
    with stage(limited=True) as on:
        command, pairs = duels(on, DUELS)
        on.telegram.faults.delay(0.15)
        *_, web = on.start(command)
        yield from asyncio.run(_play(on, psutil.Process(web.pid), pairs))


async def _play(on, web, pairs):
    boards, streams = [board for pair in pairs for board in pair], []
    async with session() as http:
        for start in range(0, len(boards), OPENED_AT_ONCE):
            some = boards[start : start + OPENED_AT_ONCE]
            streams += await asyncio.gather(*(board.open(http) for board in some))

        meter, began, ready, moves = on.meter(), time.perf_counter(), deque(pairs), []
        for number in range(RATE * SECONDS):
            # Timed from when it was due, so that a backlog here cannot hide one there.
            due = began + number / RATE
            await asyncio.sleep(due - time.perf_counter())
            moves.append(asyncio.create_task(_move(ready, due)))
        made = [each for each in await asyncio.gather(*moves) if each]
        rate, shares = len(made) / SECONDS, meter.figure()
        await asyncio.sleep(1)
        megabytes, ended = web.memory_info().rss / 1e6, sum(each.done() for each in streams)
        for stream in streams:
            stream.cancel()

    waits = [other.saw_at(version) - due for other, version, due in made]
    return [
        shares,
        at_least("moves made", rate, RATE, " a second"),
        Figure("on the opponent's stream", spread(waits)),
        at_most("on the opponent's stream, p99", percentile(waits, 99) * 1000, 250, " ms"),
        at_most(f"web process, with {len(streams):,} streams", megabytes, 400, " MB"),
        at_most("streams that ended", ended, 0),
    ]


async def _move(ready, due):
    """In the duel that has waited longest. One that is over, or not yet seen, goes to the back."""
    for _ in range(len(ready)):
        pair = ready.popleft()
        for mover, other in (pair, pair[::-1]):
            if mover.state["legal"]:
                version = await mover.move()
                ready.append(pair)
                return other, version, due
        ready.append(pair)
    return None

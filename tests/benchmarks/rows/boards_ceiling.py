"""10,000 open live boards, and more and more moves a second, until the opponents wait too long.

The duels are shared among as few web processes as may hold them.
"""

import asyncio
import math
from collections import deque

from bot.miniapp.limits import STREAMS
from tests.benchmarks.board_clients import allow_files
from tests.benchmarks.figures import Figure, megabytes, percentile, spread
from tests.benchmarks.live_boards import shared_duels
from tests.benchmarks.rows.boards import P99_MS, opened, play
from tests.benchmarks.stage import stage

DUELS = 5000
RATES = (25, 50, 100, 150, 200, 300, 400, 600, 800)
SECONDS = 10


def measure():
    allow_files(4 * DUELS)
    with stage(limited=True) as on:
        commands, pairs = shared_duels(on, DUELS, math.ceil(2 * DUELS / STREAMS))
        on.telegram.faults.delay(0.15)
        webs = on.start(*commands)[-len(commands) :]
        yield from asyncio.run(_figures(on, webs, pairs))


async def _figures(on, webs, pairs):
    figures, most, ready = [], "none", deque(pairs)
    async with opened(pairs) as (http, watching):
        for rate in RATES:
            meter = on.meter()
            try:
                waits = await play(http, ready, rate, SECONDS)
            except ConnectionError:
                break
            figures.append(Figure(f"{rate} moves a second", spread(waits)))
            figures.append(meter.figure()._replace(what=""))
            if percentile(waits, 99) * 1000 <= P99_MS:
                most = f"{len(waits) / SECONDS:.0f}"
            # One pause can spoil a slow step, so only a late median shows the ceiling.
            elif percentile(waits, 50) * 1000 > P99_MS:
                break
        return [
            *figures,
            Figure(f"most a second, within {P99_MS} ms at p99", most),
            Figure("web processes", ", ".join(f"{megabytes(web):.0f} MB" for web in webs)),
            Figure("boards that closed", f"{sum(e.done() for e in watching)} of {len(watching):,}"),
        ]

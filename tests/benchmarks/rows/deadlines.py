"""10,000 live matches, whose clocks run out at 50 a second, with the stand-in's limits lifted."""

import time
from datetime import timedelta

from django.db import connection
from django.db.models import Min
from django.utils import timezone

from bot.messages import tracking
from core.games.protocol import By
from core.models import Move
from tests.benchmarks.figures import Figure, at_most, percentile, spread
from tests.benchmarks.stage import stage
from tests.benchmarks.tables import live_tables

MATCHES = 10_000
RATE = 50
SECONDS = 40
# For setting the clocks, and for the last of them to be acted on.
MARGIN = 5


def measure():
    with stage(limited=False) as on:
        ids = [table.match_id for table in live_tables(on.telegram, MATCHES, taps=1)]
        on.start()
        first = timezone.now() + timedelta(seconds=MARGIN)
        deadlines = [first + timedelta(seconds=n / RATE) for n in range(MATCHES)]
        with connection.cursor() as cursor:
            cursor.execute(
                "UPDATE core_match SET deadline = at, due_at = at "
                "FROM unnest(%s::bigint[], %s::timestamptz[]) AS clock (pk, at) WHERE id = pk",
                [ids, deadlines],
            )
        time.sleep(max(0, (first - timezone.now()).total_seconds()))
        meter = on.meter()
        time.sleep(SECONDS)
        yield meter.figure()
        sent, behind = len(on.sends()) / SECONDS, tracking.behind().count()
        time.sleep(MARGIN)

        moves = Move.objects.filter(by=By.CLOCK, made_at__gte=first)
        fired = dict(moves.values_list("match").annotate(Min("made_at")))
        late = [
            (fired[match] - deadline).total_seconds() if match in fired else float("inf")
            for match, deadline in list(zip(ids, deadlines, strict=True))[: RATE * SECONDS]
        ]
        yield Figure("redrawn meanwhile", f"{sent:.0f} a second, leaving {behind:,} behind")
        yield Figure(f"lateness of {len(late):,} deadlines", spread(late))
        yield Figure("for comparison", "lichess scans its slow clocks every 5 s")
        yield at_most("fired, p99", percentile(late, 99), 1.5, " s", 2)

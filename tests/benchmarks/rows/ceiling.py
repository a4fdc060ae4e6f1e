"""With the stand-in's limits lifted, more and more taps a second, until the answers fall behind."""

from itertools import cycle

from bot import posts
from tests.benchmarks.figures import Figure, ms, percentile
from tests.benchmarks.stage import stage
from tests.benchmarks.tables import live_tables
from tests.benchmarks.tapping import answer_times, none_refused, tap_at

MATCHES = 2000
RATES = (50, 75, 100, 150, 200, 250, 300, 400, 500)
SECONDS = 6
TOO_SLOW = 1


def measure():
    with stage(limited=False) as on:
        taps_each = sum(RATES) * SECONDS // MATCHES + 1
        tables = cycle(live_tables(on.telegram, MATCHES, taps_each))
        on.start()
        most = 0
        for rate in RATES:
            meter, sent = on.meter(), len(on.sends())
            taps = tap_at(rate, SECONDS, on.telegram, tables)
            processor, sent = meter.figure(), len(on.sends()) - sent
            behind = posts.behind().count()
            slowest = percentile(answer_times(taps), 99)
            drawing = f"{sent / SECONDS:.0f} redraws a second, {behind:,} behind"
            yield Figure(f"{rate} taps a second", f"answered in {ms(slowest)} at p99; {drawing}")
            yield processor._replace(what="")
            if slowest > TOO_SLOW:
                break
            most = rate
        yield Figure(f"most taps a second answered within {TOO_SLOW} s", str(most))
        yield none_refused()

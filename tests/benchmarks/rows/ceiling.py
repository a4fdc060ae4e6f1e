"""With the stand-in's limits lifted, more and more taps a second, until the answers fall behind."""

from itertools import cycle

from bot.messages import tracking
from core.games.protocol import By
from core.models import Move
from tests.benchmarks.figures import Figure, ms, percentile
from tests.benchmarks.stage import stage
from tests.benchmarks.tables import live_tables
from tests.benchmarks.tapping import answer_times, none_refused, tap_at

MATCHES = 2000
RATES = (25, 50, 70, 90, 110, 130, 160, 200, 250, 300)
SECONDS = 10
TOO_SLOW = 1


def measure():
    with stage(limited=False) as on:
        taps_each = sum(RATES) * SECONDS // MATCHES + 1
        tables = cycle(live_tables(on.telegram, MATCHES, taps_each))
        on.start()
        most, moves = "none", Move.objects.filter(by=By.PLAYER)
        for rate in RATES:
            meter, sent, played = on.meter(), len(on.sends()), moves.count()
            taps = tap_at(rate, SECONDS, on.telegram, tables)
            processor, sent = meter.figure(), len(on.sends()) - sent
            behind = tracking.behind().count()
            slowest = percentile(answer_times(taps), 99)
            drawing = f"{sent / SECONDS:.0f} redraws a second, {behind:,} behind"
            yield Figure(f"{rate} taps a second", f"answered in {ms(slowest)} at p99; {drawing}")
            yield processor._replace(what="")
            if slowest > TOO_SLOW:
                break
            # The other taps pick a dragon.
            most = f"{rate} taps, of which {(moves.count() - played) / SECONDS:.0f} are moves"
        yield Figure(f"most a second, answered within {TOO_SLOW} s", most)
        yield none_refused()

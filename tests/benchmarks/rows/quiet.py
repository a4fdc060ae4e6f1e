"""A tap in a quiet group, from a bot that has just started."""

from tests.benchmarks.figures import Figure, at_most, percentile, spread
from tests.benchmarks.stage import stage
from tests.benchmarks.tables import live_tables
from tests.benchmarks.tapping import answer_times, none_refused, tap_at, until_drawn

GROUPS = 120
RATE = 5


def measure(webhook=False):
    with stage(limited=True) as on:
        tables = live_tables(on.telegram, GROUPS, taps=1)
        on.start(webhook=webhook)
        meter = on.meter()
        taps = tap_at(RATE, GROUPS / RATE, on.telegram, iter(tables))
        answers = answer_times(taps)
        until_drawn()
        yield meter.figure()
        yield Figure("from the tap to its answer", spread(answers))

        # A duel's tap may change the board and both panels: the last of them counts.
        drawn_at = {call.chat_id: call.time for call in on.sends() if call.status == 200}
        waits = [drawn_at.get(tap.chat_id, float("inf")) - tap.tapped_at for tap in taps]
        yield Figure("from the tap to its last picture", spread(waits))
        yield at_most("p95", percentile(waits, 95) * 1000, 300, " ms")
        yield none_refused()

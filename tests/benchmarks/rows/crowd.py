"""1,000 live matches in 1,000 groups, 45 taps a second for two minutes, with 150 ms sends."""

import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, pairwise
from typing import NamedTuple

from django.db.models import F, Q

from bot.messages import tracking
from bot.models import Place
from tests.benchmarks.figures import Figure, at_least, at_most, percentile, spread
from tests.benchmarks.stage import stage
from tests.benchmarks.tables import live_tables
from tests.benchmarks.tapping import answer_times, none_refused, tap_at

GROUPS = 1000
RATE = 45
SECONDS = 120
LOOK_SECONDS = 1
LONGEST_DRAIN = 150


class Look(NamedTuple):
    """The tracked messages that are out of date, each with what it still shows."""

    at: float
    behind: set
    needed: set


def measure(webhook=False, halved=False):
    share = 1 / 2 if halved else 1
    with stage(limited=True, halved=halved) as on, ThreadPoolExecutor(1) as players:
        taps_each = RATE * SECONDS // GROUPS + 1
        tables = live_tables(on.telegram, int(GROUPS * share), taps_each, originals=int(40 * share))
        on.telegram.faults.delay(0.15)
        bot, *_ = on.start(webhook=webhook)
        meter = on.meter()
        # Each group in turn, which leaves the sender the fewest changes to merge.
        tapping = players.submit(tap_at, RATE * share, SECONDS, on.telegram, cycle(tables))
        looks = list(_look_until(tapping.done))
        yield meter.figure()
        yield at_most("the bot, of one core", meter.shares()[bot.name], 50, "%")
        give_up_at = time.time() + LONGEST_DRAIN
        while looks[-1].behind and time.time() < give_up_at:
            looks.append(_look())

        taps, sends = tapping.result(), on.sends()
        answers = answer_times(taps)
        yield Figure(f"answers to {len(taps):,} taps", spread(answers))
        yield at_most("answered, p99", percentile(answers, 99) * 1000, 250, " ms")
        yield none_refused()

        sent = [call for call in sends if call.status == 200]
        backlog = [(a.at, b.at) for a, b in pairwise(looks) if a.behind and b.behind]
        seconds = sum(end - start for start, end in backlog)
        rate = sum(start <= call.time < end for start, end in backlog for call in sent) / seconds
        beside = f"({rate:.1f} a second for {seconds:.0f} s)"
        used = 100 * rate / on.telegram.limits.all_per_second
        yield at_least("allowance used in a backlog", used, 90, "%", 1, beside)
        yield at_most("answers of 429", sum(call.status == 429 for call in sends), 0)
        yield Figure("largest backlog", f"{max(len(look.behind) for look in looks):,} messages")
        yield at_most("longest wait of a group for a message", _silence(taps, sent), 60, " s", 1)
        needed = _staleness([(look.at, look.needed) for look in looks])
        yield at_most("longest wait of a board or mover's panel", needed, 60, " s", 1)
        watching = _staleness([(look.at, look.behind) for look in looks])
        yield at_most("longest wait of a watching player's panel", watching, 90, " s", 1)


def _look():
    time.sleep(LOOK_SECONDS)
    shown = "pk", "shown_version", "shown_revision"
    behind = tracking.behind().values_list(*shown)
    needed = behind.filter(Q(place=Place.BOARD) | Q(seat=F("match__turn_seat")))
    return Look(time.time(), set(behind), set(needed))


def _look_until(done):
    while not done():
        yield _look()


def _silence(taps, sent):
    times = defaultdict(list)
    for call in sent:
        times[call.chat_id].append(call.time)
    return max(
        next((at for at in times[tap.chat_id] if at > tap.tapped_at), float("inf")) - tap.tapped_at
        for tap in taps
    )


def _staleness(looks):
    """From the last look before a tracked message fell behind to the first after it was drawn."""
    if looks[-1][1]:
        return float("inf")
    since, longest = dict.fromkeys(looks[0][1], looks[0][0] - LOOK_SECONDS), 0
    for (before, _), (now, behind) in pairwise(looks):
        longest = max([longest, *(now - at for at in since.values())])
        since = {tracked: since.get(tracked, before) for tracked in behind}
    return longest

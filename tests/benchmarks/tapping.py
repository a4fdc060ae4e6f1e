"""Players' taps, as a load and one at a time."""

import random
import time
from itertools import islice

from bot.messages import tracking
from core.models import RefusedTap
from tests.benchmarks.figures import at_most

# Telegram takes no answer to an older tap.
ANSWER_SECONDS = 15


def tap_at(rate, seconds, telegram, tables):
    """Taps at random moments, whether or not the bot keeps up. `tables` is an iterator."""
    rng, began, taps = random.Random(0), time.monotonic(), []
    moments = sorted(rng.uniform(0, seconds) for _ in range(round(rate * seconds)))
    for moment, table in zip(moments, islice(tables, len(moments)), strict=True):
        time.sleep(max(0, began + moment - time.monotonic()))
        taps.append(table.tap(telegram))
    return taps


def answer_times(taps):
    """Waits for the answers. A tap that gets none has taken for ever."""
    give_up_at = time.monotonic() + ANSWER_SECONDS
    while not all(tap.answer for tap in taps) and time.monotonic() < give_up_at:
        time.sleep(0.05)
    return [tap.answered_at - tap.tapped_at if tap.answer else float("inf") for tap in taps]


def timed_tap(telegram, table):
    """One tap of a bot at rest, with time after it for the redrawing."""
    tap = table.tap(telegram)
    # Asleep, since looking would take the processor from the stand-in.
    time.sleep(0.07)
    [seconds] = answer_times([tap])
    return seconds


def until_drawn(seconds=120):
    give_up_at = time.monotonic() + seconds
    while tracking.behind().exists():
        if time.monotonic() > give_up_at:
            raise TimeoutError("The bot has stopped redrawing.")
        time.sleep(0.05)


def none_refused():
    """A refusal is less work than a move, so it would flatter the figures."""
    return at_most("taps refused", RefusedTap.objects.count(), 0)

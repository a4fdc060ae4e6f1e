"""`dragonbowl serve` at rest, with its practice chat."""

import time

from tests.benchmarks.figures import Meter, at_most, megabytes
from tests.benchmarks.releases import serving

SECONDS = 30


def measure():
    with serving() as practice:
        time.sleep(2)
        meter = Meter([practice])
        time.sleep(SECONDS)
        yield at_most("of one core", meter.shares()[practice.name], 1, "%", 2)
        yield at_most("memory", megabytes(practice), 200, " MB")

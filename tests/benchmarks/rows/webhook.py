"""The quiet group and then the crowd, with their taps posted to the web process's webhook."""

from tests.benchmarks.rows import crowd, quiet


def measure():
    yield from quiet.measure(webhook=True)
    yield from crowd.measure(webhook=True)

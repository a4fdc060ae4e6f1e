"""The crowd again, with its taps posted to the web process's webhook."""

from tests.benchmarks.rows import crowd


def measure():
    return crowd.measure(webhook=True)

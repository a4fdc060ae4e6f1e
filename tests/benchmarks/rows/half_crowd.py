"""Half the crowd on half the allowance: the same waits in line, for half the processor time."""

from tests.benchmarks.rows import crowd


def measure():
    return crowd.measure(halved=True)

"""What a worker measures. Each process keeps its own figures, and Prometheus adds them up."""

from prometheus_client import Histogram

CLOCK_LATENESS = Histogram(
    "dragonbowl_clock_lateness_seconds",
    "From a turn's deadline to its being timed out.",
    buckets=(0.25, 0.5, 1, 1.5, 2, 3, 5, 10, 30, 60),
)

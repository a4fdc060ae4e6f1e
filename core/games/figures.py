"""Shares, intervals and percentiles, and how they are printed."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from math import ceil, sqrt

Z_95 = 1.959964


def wilson(hits: int, tries: int) -> tuple[float, float]:
    """The 95% Wilson score interval, which stays honest near 0% and 100%."""
    centre = hits + Z_95**2 / 2
    spread = Z_95 * sqrt(hits * (tries - hits) / tries + Z_95**2 / 4)
    scale = tries + Z_95**2
    return max(0, (centre - spread) / scale), min(1, (centre + spread) / scale)


def share(hits: int, tries: int) -> str:
    if not tries:
        return "none to count"
    low, high = wilson(hits, tries)
    return f"{hits / tries:6.1%}  ({low:.1%} to {high:.1%})  {hits} of {tries}"


def percentile(counts: Counter[int], percent: int) -> int:
    """The least value that this share of those counted does not exceed."""
    wanted = ceil(counts.total() * percent / 100)
    values = sorted(counts)
    running = accumulate(counts[value] for value in values)
    return next(value for value, seen in zip(values, running, strict=True) if seen >= wanted)


def spread(counts: Counter[int]) -> str:
    return f"median {percentile(counts, 50)}, from {min(counts)} to {max(counts)}"


def table(rows: Sequence[tuple[str, str]]) -> list[str]:
    width = max(len(label) for label, _ in rows)
    return [f"{label:<{width}}  {text}".rstrip() for label, text in rows]


class Timings:
    """Decision times. They differ from run to run, so they are kept apart from the summary."""

    def __init__(self) -> None:
        self._microseconds: dict[str, Counter[int]] = {}

    def add(self, thinking: Mapping[str, Iterable[float]]) -> None:
        for label, times in thinking.items():
            counts = self._microseconds.setdefault(label, Counter())
            counts.update(round(seconds * 1e6) for seconds in times)

    def lines(self) -> Iterator[str]:
        for label, counts in sorted(self._microseconds.items()):
            p50, p99, most = (percentile(counts, percent) / 1000 for percent in (50, 99, 100))
            yield (
                f"Decision time ({label}): p50 {p50:.2f} ms, p99 {p99:.2f} ms,"
                f" longest {most:.2f} ms, over {counts.total()} decisions"
            )

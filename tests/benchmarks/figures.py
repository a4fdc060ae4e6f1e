"""What a row reports."""

import math
import time
from contextlib import suppress
from typing import NamedTuple

import psutil


class Figure(NamedTuple):
    what: str
    measured: str
    target: str = ""
    # None for a figure that has no target.
    met: bool | None = None

    def __str__(self):
        if self.met is None:
            return f"{self.what:<44} {self.measured}"
        verdict = "met" if self.met else "MISSED"
        return f"{self.what:<44} {self.measured:<30} {self.target:<22} {verdict}"


def at_most(what, value, limit, unit="", digits=0, beside=""):
    measured = f"{value:,.{digits}f}{unit} {beside}"
    return Figure(what, measured, f"at most {limit:,}{unit}", value <= limit)


def at_least(what, value, limit, unit="", digits=0, beside=""):
    measured = f"{value:,.{digits}f}{unit} {beside}"
    return Figure(what, measured, f"at least {limit:,}{unit}", value >= limit)


def percentile(values, rank):
    ordered = sorted(values)
    return ordered[math.ceil(len(ordered) * rank / 100) - 1]


def ms(seconds):
    return f"{seconds * 1000:,.1f} ms"


def spread(seconds):
    return ", ".join(f"p{rank} {ms(percentile(seconds, rank))}" for rank in (50, 95, 99, 100))


def megabytes(process):
    return psutil.Process(process.pid).memory_info().rss / 1e6


class Meter:
    """Processor time since it was made, of each process with its children."""

    def __init__(self, processes):
        self._processes = {each.name: psutil.Process(each.pid) for each in processes}
        self._began, self._before = time.monotonic(), self._seconds()

    def shares(self):
        """In percent of one core."""
        passed, now = time.monotonic() - self._began, self._seconds()
        shares = {name: 100 * (now[name] - self._before[name]) / passed for name in now}
        shares["others"] = max(0, shares.pop("machine") - sum(shares.values()))
        return shares

    def figure(self):
        shares = (f"{name} {share:.0f}%" for name, share in self.shares().items())
        return Figure("processor, of one core", ", ".join(shares))

    def _seconds(self):
        seconds = {name: _with_children(process) for name, process in self._processes.items()}
        machine = psutil.cpu_times()
        busy = machine.user + machine.nice + machine.system
        return seconds | {"stand-in": time.process_time(), "machine": busy}


def _with_children(process):
    seconds = sum(process.cpu_times()[:4])
    for child in process.children():
        with suppress(psutil.NoSuchProcess):
            seconds += sum(child.cpu_times()[:2])
    return seconds

"""Processor time for a move, and the first start of `serve`, in turn with release 0.2.0.

A move's time is that of every process that serves, PostgreSQL and Redis too, with nothing taken
off. Moves come one at a time. Those on live boards are in duels that no chat shows.
"""

import time
from collections import Counter
from contextlib import ExitStack
from statistics import median

import psutil

from tests.benchmarks.figures import Figure, at_most, ms
from tests.benchmarks.releases import BASELINE, baseline, driven, serving
from tests.cluster.roles import ROOT

STARTS = 5
DEPLOYMENTS = {"roles": "PostgreSQL", "serve": "serve"}
# The driver's work here and in the baseline, in how many blocks, and the targets.
WORKS = {
    "a move by the page": (("socket", "post"), 12, {"roles": 0.25}),
    "a move by POST": (("post", "post"), 4, {"roles": 0.5, "serve": 0.5}),
    "a tap with its redraws": (("tap", "tap"), 4, {"roles": 0.5, "serve": 0.5}),
}
SERVERS = ("postgres", "redis")


def measure():
    with baseline() as old:
        for deployment in DEPLOYMENTS:
            yield from _moves(deployment, (ROOT, old))
        starts = [[_first_start(root) for root in (ROOT, old)] for _ in range(STARTS)]
    for place, what in enumerate(("first start of serve", "first start of serve, processor")):
        ours, theirs = (median(each[place] for each in side) for side in zip(*starts, strict=True))
        yield at_most(what, ours / theirs, 0.333, " times", 2, f"({ours:.1f} s, {theirs:.1f} s)")


def _moves(deployment, roots):
    with ExitStack() as stack:
        sides = [stack.enter_context(driven(root, deployment)) for root in roots]
        for ask in sides:
            ask("ready")
        for what, (works, count, targets) in WORKS.items():
            # The first only warms up.
            _, *blocks = (
                [ask(work) for ask, work in zip(sides, works, strict=True)]
                for _ in range(1 + count)
            )
            ours, theirs = (_Cost(side) for side in zip(*blocks, strict=True))
            title, ratio = f"{DEPLOYMENTS[deployment]}: {what}", ours.total / theirs.total
            if deployment in targets:
                yield at_most(title, ratio, targets[deployment], " times", 2)
            else:
                yield Figure(title, f"{ratio:.2f} times")
            if deployment == "roles":
                yield Figure("  the roles alone", f"{ours.roles / theirs.roles:.2f} times")
            yield Figure("  now", str(ours))
            yield Figure(f"  {BASELINE}", str(theirs))


class _Cost:
    """Of one move, over several blocks."""

    def __init__(self, blocks):
        self.moves, self.seconds = sum(block["moves"] for block in blocks), Counter()
        for block in blocks:
            self.seconds.update({name: s / self.moves for name, s in block["seconds"].items()})
        self.messages = sum(block["messages"] for block in blocks) / self.moves
        self.total = self.seconds.total()
        self.roles = self.total - sum(self.seconds[name] for name in SERVERS)

    def __str__(self):
        parts = ", ".join(f"{name} {1000 * each:.1f}" for name, each in self.seconds.items())
        return f"{ms(self.total)} ({parts}); {self.moves} moves, {self.messages:.1f} messages each"


def _first_start(root):
    """Returns the seconds until it is ready, by the clock and of the processor."""
    began = time.monotonic()
    with serving(root) as serve:
        return time.monotonic() - began, sum(psutil.Process(serve.pid).cpu_times()[:4])

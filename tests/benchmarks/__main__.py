"""Measures Dragonbowl against its speed targets. docs/measurements.md describes the rows."""

import argparse
import gc
import os
import platform
import signal
import sys
import time
import traceback
from importlib import import_module

import django

from tests.cluster.processes import ClusterError
from tests.cluster.servers import program

USUAL_ROWS = (
    "picture",
    "taps",
    "uploads",
    "cost",
    "move",
    "crowd",
    "quiet",
    "idle",
    "standings",
    "boards",
    "board_move",
    "first_board",
)
ROWS = (
    *USUAL_ROWS,
    "half_crowd",
    "webhook",
    "deadlines",
    "archive",
    "embedded",
    "ceiling",
    "boards_ceiling",
    "dice_night",
    "knockout",
    "plumbing",
    "fair_play",
    "reviews",
    "master",
    "weights",
)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"default: {' '.join(USUAL_ROWS)}")
    parser.add_argument("--all", action="store_true", help="the long rows too")
    options = parser.parse_args()
    rows = ROWS if options.all else options.rows or USUAL_ROWS
    if unknown := set(rows) - set(ROWS):
        parser.error(f"there is no row {min(unknown)}: choose among {', '.join(ROWS)}")

    check_prerequisites(rows)
    # As Ctrl-C does, so that a row's servers are stopped on the way out.
    signal.signal(signal.SIGTERM, signal.default_int_handler)

    # Each row points this at a server of its own.
    os.environ["DATABASE_URL"] = "postgres://postgres@127.0.0.1:9/postgres"
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    usual = gc.get_threshold()
    django.setup()
    # The tests' settings rest the collector, which would flatter what is timed in this process.
    gc.set_threshold(*usual)
    # The stand-in shares this process with the players, and must not wait for them.
    sys.setswitchinterval(0.001)

    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    missed = [name for name in rows if not run(name)]
    print(f"\nMISSED: {', '.join(missed)}" if missed else "\nNo target was missed.")
    return bool(missed)


def check_prerequisites(rows):
    try:
        if set(rows) - {"picture", "taps", "idle", "embedded", "reviews", "master", "weights"}:
            for name in ("initdb", "redis-server"):
                program(name)
        if "picture" in rows:
            import_module("cairosvg")
    except ClusterError as error:
        sys.exit(str(error))
    except OSError:
        sys.exit("The picture row's baseline needs Cairo: install libcairo2, or name other rows.")


def run(name):
    row = import_module(f"tests.benchmarks.rows.{name}")
    print(f"\n{name}: {row.__doc__.splitlines()[0]}", flush=True)
    began, load, met = time.monotonic(), os.getloadavg()[0], True
    try:
        for figure in row.measure():
            print(f"  {figure}", flush=True)
            met &= figure.met is not False
    except Exception:
        # The other rows are worth running.
        traceback.print_exc()
        met = False
    print(f"  (took {time.monotonic() - began:.0f} s; load average before it {load:.1f})")
    return met


if __name__ == "__main__":
    sys.exit(main())

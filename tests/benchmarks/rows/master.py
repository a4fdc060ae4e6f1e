"""The master computer against release 0.2.0's hard, and what its search costs."""

import json
import os
import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from multiprocessing import get_context

import psutil

from core.games.chance import SECRET_BYTES, Chance
from core.games.dragon.computer.level import STYLES, Level
from core.games.dragon.computer.player import decide, think
from core.games.dragon.game import DRAGON
from core.games.dragon.rules.moves import ready
from core.games.dragon.rules.settings import preset
from core.games.dragon.rules.state import Step
from tests.benchmarks.figures import Figure, at_least, at_most, megabytes, percentile
from tests.benchmarks.releases import BASELINE, baseline, environment

MATCHES = 200
MASTER = STYLES[Level.MASTER]
OLD_HARD = """
import json, random, sys
from core.games.dragon.computer import Level, choose
from core.games.dragon.game import DRAGON
for line in sys.stdin:
    saved, seed = json.loads(line)
    duel = DRAGON.load(saved)
    print(choose(duel.view(duel.mover), Level.HARD, random.Random(seed)), flush=True)
"""


class Master:
    def __init__(self):
        self.seconds, self.positions = [], []

    def move(self, duel, rng):
        view, began = duel.view(duel.mover), time.thread_time()
        if view.step is not Step.ARENA or not ready(view):
            return decide(view, MASTER, rng)
        thought = think(view, MASTER)
        move = thought.best_march(rng)
        self.seconds.append(time.thread_time() - began)
        self.positions.append(thought.positions)
        return move


def master_wins(master, root, number):
    """Odd matches are quick. Chance picks South."""
    command, pipe = [sys.executable, "-c", OLD_HARD], subprocess.PIPE
    with subprocess.Popen(
        command, cwd=root, env=environment(root), stdin=pipe, stdout=pipe, text=True
    ) as old:
        return _play(master, old, number)


def _play(master, old, number):
    rng = random.Random(number)
    chance = Chance(rng.randbytes(SECRET_BYTES), "")
    duel = DRAGON.start(preset(2, quick=bool(number % 2)).to_json(), 2, chance)
    while turn := DRAGON.turn(duel):
        if turn.seat:
            print(json.dumps([DRAGON.dump(duel), rng.random()]), file=old.stdin, flush=True)
        move = old.stdout.readline().strip() if turn.seat else master.move(duel, rng)
        duel = DRAGON.play(duel, turn.seat, move, chance).state
    return duel.outcome.winner == 0


def loading():
    process = psutil.Process(os.getpid())
    before, began = megabytes(process), time.process_time()
    duel = DRAGON.start(preset(2).to_json(), 2, Chance(b"", ""))
    think(duel.view(duel.mover), MASTER).best_march(random.Random(0))
    return f"{time.process_time() - began:.1f} s, {megabytes(process) - before:.0f} MB"


def measure():
    # In a new process, since an earlier row may have loaded it in this one.
    with get_context("spawn").Pool(1) as fresh:
        yield Figure("loading the search", fresh.apply(loading))

    master = Master()
    with baseline() as root, ThreadPoolExecutor(os.cpu_count()) as pool:
        won = list(pool.map(partial(master_wins, master, root), range(MATCHES)))
    each = f"(full {sum(won[::2])}, quick {sum(won[1::2])})"
    what = f"wins against {BASELINE}'s hard, of {MATCHES}"
    yield at_least(what, 100 * sum(won) / MATCHES, 90, "%", 1, each)
    yield at_most("an arena move at p99", 1000 * percentile(master.seconds, 99), 1000, " ms")
    yield at_least("positions a second", sum(master.positions) / sum(master.seconds), 650_000)

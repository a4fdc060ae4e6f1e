import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from core.games.dragon.computer import compiling
from tests.migrated import ROOT

THINKING = """
import random, sys
import core.games.simulation, core.games.dragon.computer.analysis
from core.games.dragon.computer import Level, choose
from tests.core.games.dragon.boards import duel
assert not {"numba", "numpy"} & set(sys.modules)
choose(duel("1 WO1").view(0), Level.EASY, random.Random(1))
from core.games.dragon.computer.search import look
assert look.stats.cache_hits and not look.stats.cache_misses
"""


def test_numba_is_loaded_by_the_first_thought_and_compiles_nothing():
    subprocess.run([sys.executable, "-c", THINKING], cwd=ROOT, check=True)


STARTING = """
import django, threading
django.setup()
from admin_site.running.role import RoleCommand
from core.games.dragon.computer import compiling
compiling.compile_once = lambda niceness: threading.Event().wait()
class Role(RoleCommand):
    def start(self, *args, **options):
        raise SystemExit(not compiling.is_compiling())
Role().handle(metrics_port=None)
"""


def test_a_role_begins_to_compile_before_it_serves(tmp_path):
    uncompiled = os.environ | {"XDG_CACHE_HOME": str(tmp_path)}
    subprocess.run([sys.executable, "-c", STARTING], cwd=ROOT, env=uncompiled, check=True)


def test_a_home_that_cannot_be_written_to_gives_way_to_the_data_folder(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "file"))
    monkeypatch.setenv("DRAGONBOWL_HOME", str(tmp_path))
    assert compiling.folder.__wrapped__() == tmp_path / "compiled" / compiling.folder().name


def test_of_several_that_ask_at_once_only_one_compiles(tmp_path, monkeypatch):
    children = []

    def child(command, **options):
        children.append(command)
        (tmp_path / compiling.DONE).touch()

    monkeypatch.setattr(compiling, "folder", lambda: tmp_path)
    monkeypatch.setattr(subprocess, "run", child)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(compiling.compile_once, [0] * 4))
    assert len(children) == 1

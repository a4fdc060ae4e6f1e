"""Running this checkout, or release 0.2.0 beside it."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from bot.locale.compiling import compile_catalogue
from tests.cluster.processes import ClusterError, Process
from tests.cluster.roles import INHERITED, ROOT

BASELINE, BASELINE_COMMIT = "0.2.0", "64e489d"
# Both releases are worked by the same code, on matches that their own benchmarks make.
SHARED = ("driver.py", "board_clients.py")
DRIVE = "import django; django.setup(); from tests.benchmarks.driver import main; main()"


@contextmanager
def baseline():
    """Yields a folder that holds the release."""
    exported = subprocess.run(["git", "archive", BASELINE_COMMIT], cwd=ROOT, capture_output=True)
    if exported.returncode:
        raise ClusterError(f"This row needs commit {BASELINE_COMMIT}: use a full git clone.")
    with tempfile.TemporaryDirectory(prefix="dragonbowl-") as folder:
        subprocess.run(["tar", "-x", "-C", folder], input=exported.stdout, check=True)
        for catalogue in Path(folder).glob("bot/locale/*/*/*.po"):
            compile_catalogue(catalogue)
        # The release came without them, and uvicorn takes them wherever they are installed.
        for name in ("uvloop.py", "httptools.py"):
            Path(folder, name).write_text("raise ImportError")
        for name in SHARED:
            shutil.copy(Path(__file__).with_name(name), Path(folder, "tests/benchmarks"))
        yield Path(folder)


def environment(root):
    """Not the whole of ours, which may hold the developer's own token or database."""
    inherited = {name: os.environ[name] for name in INHERITED if name in os.environ}
    return inherited | {"PYTHONPATH": str(root)}


@contextmanager
def serving(root=ROOT, **settings):
    """Yields `dragonbowl serve` once it is ready, on a first start."""
    with tempfile.TemporaryDirectory(prefix="dragonbowl-") as folder:
        command = [sys.executable, root / "manage.py", "serve", "--port", 0]
        settings |= environment(root) | {"DRAGONBOWL_HOME": folder}
        serve = Process("serve", command, Path(folder), "Ready.", env=settings)
        serve.start()
        try:
            serve.wait_until_ready()
            yield serve
        finally:
            serve.stop()


@contextmanager
def driven(root, deployment, *arguments):
    """Yields a function that has driver.py do a piece of work, and returns what that gives."""

    def ask(work):
        print(work, file=driver.stdin, flush=True)
        if not (line := driver.stdout.readline()):
            raise ClusterError(f"The driver in {root} has failed.")
        return json.loads(line)

    # The stage points this at a server of its own.
    database = "postgres://postgres@127.0.0.1:9/postgres" if deployment == "roles" else ""
    settings = {"DJANGO_SETTINGS_MODULE": "tests.settings", "DATABASE_URL": database}
    # Leaving closes its input, and it then stops its servers.
    with subprocess.Popen(
        [sys.executable, "-c", DRIVE, deployment, *map(str, arguments)],
        cwd=root,
        env=environment(root) | settings,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as driver:
        yield ask

"""Dragonbowl as it is deployed: a process for each role, on servers of its own.

with cluster(telegram.token, api_url) as site:
    bot, worker, beat = site.start("bot", "worker", "beat")
"""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

from tests.cluster.processes import ClusterError, Process
from tests.cluster.servers import Postgres, Redis

ROOT = Path(__file__).parents[2]
DRAGONBOWL = (sys.executable, ROOT / "manage.py")
INHERITED = ("PATH", "HOME", "LANG", "TMPDIR", "XDG_CACHE_HOME", "LD_LIBRARY_PATH")
READY_LINES = {"worker": "is running", "beat": "is running", "web": "Web admin"}


class Cluster:
    def __init__(self, stack, folder, settings, entry):
        self.folder, self.roles = folder, []
        self._stack, self._entry, self._role_environments = stack, entry, []
        self.postgres = self._launch(Postgres(folder))
        self.redis = self._launch(Redis(folder))
        self.postgres.wait_until_ready()
        self.redis.wait_until_ready()
        # Not the whole environment, which may hold the developer's own token or database.
        self._environment = {name: os.environ[name] for name in INHERITED if name in os.environ}
        self._environment |= settings | {
            "PYTHONPATH": str(ROOT),
            "DRAGONBOWL_HOME": str(folder / "home"),
            "DATABASE_URL": self.postgres.url,
            "REDIS_URL": self.redis.url,
        }

    def run(self, *words):
        """A `dragonbowl` command, to its end."""
        return subprocess.run(
            [*DRAGONBOWL, *words],
            cwd=self.folder,
            env=self._environment,
            capture_output=True,
            text=True,
        )

    def start(self, *commands):
        """Each is a role and its options, such as "worker --queue clocks"."""
        started = [self._role(*command.split()) for command in commands]
        for process in started:
            process.wait_until_ready()
        return started

    def configure(self, **settings):
        """As editing .env does: each role takes them at its next start."""
        for environment in (self._environment, *self._role_environments):
            environment.update(settings)

    def leading_bot(self):
        """The bot that works while the others stand by, if any does."""
        names = self._connected("JOIN pg_locks USING (pid) WHERE locktype = 'advisory' AND granted")
        return next((role for role in self.roles if role.name in names and role.running), None)

    def revive(self):
        """What a supervisor does. Returns the roles that had ended by themselves."""
        ended = [role for role in self.roles if not role.running]
        for role in ended:
            role.start()
        return ended

    def _role(self, role, *options):
        name = f"{role}-{1 + sum(each.name.startswith(role) for each in self.roles)}"
        self._role_environments.append(environment := self._environment | {"PGAPPNAME": name})
        process = Process(
            name,
            [*self._entry, role, *options],
            self.folder,
            ready_line=READY_LINES.get(role, ""),
            probe=self.leading_bot if role == "bot" else None,
            env=environment,
        )
        self.roles.append(process)
        return self._launch(process)

    def _connected(self, condition):
        try:
            rows = self.postgres.query(f"SELECT application_name FROM pg_stat_activity {condition}")
        except psycopg.OperationalError:
            return set()
        return {name for (name,) in rows}

    def _launch(self, process):
        self._stack.callback(process.stop)
        process.start()
        return process


@contextmanager
def cluster(token, api_url, entry=DRAGONBOWL, keep_logs_in=None, **settings):
    """Yields migrated servers with no role started. `entry` stands in for `dragonbowl`."""
    if urlsplit(api_url).hostname != "127.0.0.1":
        raise ClusterError("A cluster talks to the stand-in on loopback only.")
    settings |= {"TELEGRAM_BOT_TOKEN": token, "TELEGRAM_API_URL": api_url}
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="dragonbowl-")))
        # So that the user postgres can reach its own folder inside.
        folder.chmod(0o711)
        if keep_logs_in:
            stack.callback(_copy_logs, folder, keep_logs_in)
        site = Cluster(stack, folder, settings, entry)
        migrated = site.run("migrate")
        if migrated.returncode:
            raise ClusterError(f"The migration failed:\n{migrated.stderr[-2000:]}")
        yield site


def _copy_logs(folder, to):
    to.mkdir(parents=True, exist_ok=True)
    for log in folder.glob("*.log"):
        shutil.copy(log, to)

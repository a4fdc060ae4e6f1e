"""A PostgreSQL and a Redis of our own, on loopback."""

import os
import pwd
import shutil
import signal
import subprocess
from pathlib import Path

import psycopg
from redis import Redis as Client
from redis import RedisError

from tests.cluster.processes import ClusterError, Process, free_port


def program(name):
    # Debian keeps PostgreSQL's server programs off the PATH.
    folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda at: at.parent.name)
    path = os.pathsep.join([*map(str, reversed(folders)), os.environ.get("PATH", "")])
    if found := shutil.which(name, path=path):
        return found
    raise ClusterError(f"{name} is not installed: install PostgreSQL and Redis, servers included.")


def _owner():
    """PostgreSQL refuses to run as root."""
    if os.geteuid():
        return {}
    try:
        account = pwd.getpwnam("postgres")
    except KeyError:
        raise ClusterError("Run this as an ordinary user, or add a user postgres.") from None
    return {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": []}


class Postgres(Process):
    def __init__(self, folder):
        port, data, owner = free_port(), folder / "postgres", _owner()
        self.url = f"postgres://postgres@127.0.0.1:{port}/postgres"
        data.mkdir(mode=0o700)
        if owner:
            os.chown(data, owner["user"], owner["group"])
        options = ["--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-locale"]
        made = subprocess.run(
            [program("initdb"), "--no-sync", *options, data],
            cwd=folder,
            capture_output=True,
            text=True,
            **owner,
        )
        if made.returncode:
            raise ClusterError(f"initdb failed:\n{made.stderr}")
        command = [program("postgres"), "-D", data, "-h", "127.0.0.1", "-p", port, "-k", ""]
        super().__init__("postgres", command, folder, probe=self._answers, **owner)

    def query(self, sql, *values):
        with psycopg.connect(self.url, connect_timeout=10) as connection:
            return connection.execute(sql, values).fetchall()

    def stop(self, how=signal.SIGINT):
        return super().stop(how)

    def kill(self):
        """An immediate shutdown: nothing is flushed, and the next start is a crash recovery."""
        self.stop(signal.SIGQUIT)

    def _answers(self):
        try:
            return bool(self.query("SELECT 1"))
        except psycopg.OperationalError:
            return False


class Redis(Process):
    """Saves nothing, so it always starts empty."""

    def __init__(self, folder):
        port = free_port()
        self.url = f"redis://127.0.0.1:{port}/0"
        command = [program("redis-server"), "--bind", "127.0.0.1", "--port", port, "--save", ""]
        super().__init__("redis", command, folder, probe=self._answers)

    def _answers(self):
        try:
            with Client.from_url(self.url, retry=None) as client:
                return client.ping()
        except RedisError:
            return False

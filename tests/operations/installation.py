"""Dragonbowl as an operator runs it: commands in a folder of their own."""

import logging
import os
import shutil
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import chdir, closing, contextmanager, redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path
from unittest.mock import Mock, patch

import httpx
import psycopg
from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.db import connections
from django.test import override_settings

from admin_site import cli, environment
from tests.migrated import migrated_sqlite

PATIENCE = 120
# CI points this at an install of the wheel with no extras, which is what a server has.
BIN = Path(os.environ.get("DRAGONBOWL_TEST_BIN") or Path(sys.executable).parent)
INHERITED = ("PATH", "HOME", "LANG", "TMPDIR", "XDG_CACHE_HOME")
SEEDED = Path(__file__).with_name("seeded")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(condition):
    give_up_at = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < give_up_at, "it never came true"
        time.sleep(0.05)
    return found


def get(port, path, **how):
    # Plain HTTP needs no certificates, which httpx would read for every call.
    url = f"http://127.0.0.1:{port}{path}"
    return httpx.get(url, trust_env=False, verify=False, timeout=30, **how)


class Process(subprocess.Popen):
    def __init__(self, words, log, **how):
        self.log = log
        with log.open("wb") as out:
            super().__init__(words, stdout=out, stderr=out, stdin=subprocess.DEVNULL, **how)

    @property
    def output(self):
        return self.log.read_text()

    def says(self, words):
        eventually(lambda: words in self.output or self.poll() is not None)
        assert words in self.output, self.output
        return self

    def ends(self):
        return self.wait(PATIENCE)

    def stop(self):
        self.terminate()
        return self.ends()


def run_here(words):
    """The command's exit status. It leaves this process as it is, and a role stops once started."""
    with (
        patch.dict(os.environ),
        patch("sys.argv", ["dragonbowl", *map(str, words)]),
        patch("django.setup"),
        patch.multiple("admin_site.running.role", gc=Mock(), sys=Mock(), log_crashes=Mock()),
        patch("admin_site.running.preparation.Stop"),
    ):
        try:
            cli.main()
        except SystemExit as end:
            if not isinstance(end.code, str):
                return end.code
            print(end.code)
            return 1
    return 0


class Installation:
    def __init__(self, folder):
        folder.mkdir(exist_ok=True)
        self.folder, self.home, self.processes = folder, folder / "data", []
        self.sqlite = self.home / "dragonbowl.sqlite3"
        self.env = {name: os.environ[name] for name in INHERITED if name in os.environ} | {
            "DRAGONBOWL_HOME": str(self.home),
            "TELEGRAM_API_URL": "http://127.0.0.1:9",
            "TELEGRAM_PACING": "off",
            "PYTHONPATH": os.pathsep.join(filter(None, [str(SEEDED), os.getenv("PYTHONPATH")])),
        }

    def copy_migrated(self):
        self.home.mkdir()
        shutil.copy(migrated_sqlite(), self.sqlite)

    def spawn(self, program, *words, **env):
        log = self.folder / f"{len(self.processes)}.log"
        line = [str(word) for word in (BIN / program, *words)]
        seed = {"DRAGONBOWL_TEST_SEED": f"{self.folder.name}/{log.name}"}
        self.processes.append(Process(line, log, cwd=self.folder, env=self.env | seed | env))
        return self.processes[-1]

    def start(self, *words, **env):
        return self.spawn("dragonbowl", *words, **env)

    def run(self, *words, **env):
        process = self.start(*words, **env)
        assert process.ends() == 0, process.output
        return process.output

    def refusal(self, *words, **env):
        """The one line with which the command fails."""
        process = self.start(*words, **env)
        assert process.ends() == 1, process.output
        assert len(process.output.splitlines()) == 1, process.output
        return process.output

    @contextmanager
    def entered(self, **other_settings):
        """Gives this thread the installation's database, folder and key."""
        self.home.mkdir(exist_ok=True)
        database = environment.database(self.env.get("DATABASE_URL", ""), self.sqlite)
        if "init_command" in database["OPTIONS"]:
            database["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
        key = self.env.get("SECRET_KEY", "")
        own = {"DRAGONBOWL_HOME": self.home, "SECRET_KEY": key or environment.secret_key(self.home)}
        earlier = connections["default"]
        with (
            patch.dict(os.environ, SECRET_KEY=key),
            patch.dict(settings.DATABASES, connections.configure_settings({"default": database})),
            patch.dict(ContentType.objects._cache, clear=True),
            override_settings(**own | {"REDIS_URL": ""} | other_settings),
        ):
            connections["default"] = connections.create_connection("default")
            try:
                yield
            finally:
                connections["default"].close()
                connections["default"] = earlier

    def call(self, *words, status=0, **other_settings):
        """As `run`, but in this process, which saves a second of imports."""
        out = StringIO()
        with (
            self.entered(**other_settings),
            chdir(self.folder),
            redirect_stdout(out),
            redirect_stderr(out),
            patch.object(logging.root, "handlers", [logging.StreamHandler(out)]),
        ):
            assert run_here(words) == status, out.getvalue()
        return out.getvalue()

    def call_refused(self, *words, **other_settings):
        [line] = self.call(*words, status=1, **other_settings).splitlines()
        return line

    def sql(self, statement):
        if url := self.env.get("DATABASE_URL"):
            database = psycopg.connect(url, autocommit=True)
        else:
            database = sqlite3.connect(self.sqlite, 30, isolation_level=None)
        with closing(database):
            cursor = database.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def close(self):
        for process in self.processes:
            process.kill()
            process.wait()
            print(process.args, process.output)


class Table:
    """A dice table in a new group, seen only through Telegram."""

    def __init__(self, telegram, players):
        self.telegram, self.players = telegram, players
        self.group = telegram.add_group("Friends", players)

    def until(self, condition):
        return self.telegram.wait_for(condition, PATIENCE)

    def button(self, verb):
        for message in reversed(self.telegram.bot_messages(self.group)):
            for button in message.buttons:
                if (button.data or "").startswith(f"{verb}:"):
                    return message, button
        return None

    def tap(self, player, verb):
        tap = self.telegram.tap(player, *self.until(lambda: self.button(verb)))
        return self.telegram.answer(tap, PATIENCE)

    def start(self):
        opener, *others = self.players
        # A clock that no slow machine outlasts, and too short for reminders.
        self.telegram.say(opener, self.group, "/dice 5m")
        for other in others:
            self.tap(other, "join")
        self.tap(opener, "go")
        self.until(lambda: self.button("throw"))
        return self

    def throw(self):
        """Everyone taps, and the one whose turn it is throws."""
        shown = self.until(lambda: self.button("throw") or self.button("rematch"))
        if shown[1].data.startswith("throw:"):
            for player in self.players:
                self.telegram.answer(self.telegram.tap(player, *shown), PATIENCE)
            self.until(lambda: (self.button("throw") or [None, None])[1] != shown[1])

    def finish(self):
        while not self.button("rematch"):
            self.throw()

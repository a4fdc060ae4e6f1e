"""Dragonbowl as an operator runs it: commands in a folder of their own."""

import os
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import httpx
import psycopg

PATIENCE = 120
# CI points this at an install of the wheel with no extras, which is what a server has.
BIN = Path(os.environ.get("DRAGONBOWL_TEST_BIN") or Path(sys.executable).parent)
INHERITED = ("PATH", "HOME", "LANG", "TMPDIR")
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
    return httpx.get(f"http://127.0.0.1:{port}{path}", trust_env=False, timeout=30, **how)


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


class Installation:
    def __init__(self, folder):
        folder.mkdir(exist_ok=True)
        self.folder, self.home, self.processes = folder, folder / "data", []
        self.env = {name: os.environ[name] for name in INHERITED if name in os.environ} | {
            "DRAGONBOWL_HOME": str(self.home),
            "TELEGRAM_API_URL": "http://127.0.0.1:9",
            "TELEGRAM_PACING": "off",
            "PYTHONPATH": os.pathsep.join(filter(None, [str(SEEDED), os.getenv("PYTHONPATH")])),
        }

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

    def sql(self, statement):
        if url := self.env.get("DATABASE_URL"):
            database = psycopg.connect(url, autocommit=True)
        else:
            database = sqlite3.connect(self.home / "dragonbowl.sqlite3", 30, isolation_level=None)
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

    def button(self, verb):
        for message in reversed(self.telegram.bot_messages(self.group)):
            for button in message.buttons:
                if (button.data or "").startswith(f"{verb}:"):
                    return message, button
        return None

    def tap(self, player, verb):
        tap = self.telegram.tap(player, *eventually(lambda: self.button(verb)))
        return self.telegram.answer(tap, PATIENCE)

    def start(self):
        opener, *others = self.players
        # A clock that no slow machine outlasts, and too short for reminders.
        self.telegram.say(opener, self.group, "/dice 5m")
        for other in others:
            self.tap(other, "join")
        self.tap(opener, "go")
        eventually(lambda: self.button("throw"))
        return self

    def throw(self):
        """Everyone taps, and the one whose turn it is throws."""
        shown = eventually(lambda: self.button("throw") or self.button("rematch"))
        if shown[1].data.startswith("throw:"):
            for player in self.players:
                self.telegram.answer(self.telegram.tap(player, *shown), PATIENCE)
            eventually(lambda: (self.button("throw") or [None, None])[1] != shown[1])

    def finish(self):
        while not self.button("rematch"):
            self.throw()

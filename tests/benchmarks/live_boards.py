"""Duels whose players have the live board open."""

import asyncio
import json
import random
import time

import aiohttp

from bot.miniapp.keys import key_of
from bot.practice.mini_app import init_data
from core.models import Match, Status
from tests.benchmarks.tables import DRAGON, live_tables
from tests.cluster.processes import free_port


class Board:
    """One player's page."""

    def __init__(self, root, telegram, user, key):
        self.address = f"{root}/app/api/matches/{key}"
        self.login = init_data(telegram, user)
        self.headers = {"Authorization": f"tma {self.login}"}
        self.key, self.state, self.arrivals = key, None, []

    async def watch(self, http):
        async with http.get(f"{self.address}/events", headers=self.headers) as response:
            async for line in response.content:
                if line.startswith(b"data:"):
                    self._take(json.loads(line[5:]))
                    self.arrivals.append((self.state["version"], time.perf_counter()))

    async def open(self, http):
        """Returns the task that follows its stream."""
        watching = asyncio.create_task(self.watch(http))
        while not self.arrivals:
            await asyncio.wait([watching], timeout=0.02)
            if watching.done():
                raise watching.exception() or ConnectionError("A stream has ended.")
        return watching

    async def read(self, http):
        async with http.get(self.address, headers=self.headers) as response:
            self._take(await response.json())

    async def move(self, http):
        """Returns the version that it made."""
        move = {"decision": self.state["decision"], "move": random.choice(self.state["legal"])}
        async with http.post(f"{self.address}/moves", json=move, headers=self.headers) as response:
            return self._take(await response.json())

    def saw_at(self, version):
        return next((at for seen, at in self.arrivals if seen >= version), float("inf"))

    def _take(self, state):
        if self.state is None or state["version"] >= self.state["version"]:
            self.state = {name: state[name] for name in ("version", "decision", "legal")}
        return state["version"]


def duels(on, count):
    """Returns the command that starts their web process, and each duel's two boards."""
    random.seed(0)
    tables, port = live_tables(on.telegram, count, taps=1, games=(DRAGON,)), free_port()
    keys = {match.pk: key_of(match) for match in Match.objects.filter(status=Status.LIVE)}
    root = f"http://127.0.0.1:{port}"
    pairs = [[Board(root, on.telegram, p, keys[t.match_id]) for p in t.players] for t in tables]
    return f"web --port {port}", pairs


def session():
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0),
        timeout=aiohttp.ClientTimeout(),
        raise_for_status=True,
    )

"""Duels whose players have the live board open."""

import asyncio
import random
import time

import aiohttp

from bot.practice.mini_app import init_data
from bot.ui.board_links import key_of
from core.models import Match, Status
from tests.benchmarks.tables import DRAGON, live_tables
from tests.cluster.processes import free_port

PING_SECONDS = 3


class Board:
    """One player's page."""

    def __init__(self, root, telegram, user, key):
        self.address = f"{root}/app/api/matches/{key}"
        self.login = init_data(telegram, user)
        self.headers = {"Authorization": f"tma {self.login}"}
        self.key, self.state, self.received = key, None, []
        self._socket = self._answer = None

    async def watch(self, http):
        async with http.ws_connect(f"{self.address}/socket") as self._socket:
            await self._socket.send_json({"login": self.login})
            pinging = asyncio.create_task(self._ping())
            try:
                async for received in self._socket:
                    await self._hear(received.json())
            finally:
                pinging.cancel()
                if self._answer and not self._answer.done():
                    self._answer.set_exception(ConnectionError("A socket has ended."))

    async def _ping(self):
        while True:
            await asyncio.sleep(PING_SECONDS)
            await self._socket.send_json({"ping": True})

    async def _hear(self, message):
        if "view" in message:
            self.received.append((self._take(message), time.perf_counter()))
            await self._socket.send_json({"shown": message["version"]})
        elif message.get("status") == 200:
            self._answer.set_result(self.state["version"])
        elif "status" in message:
            raise ConnectionError(message["reason"])

    async def open(self, http):
        """Returns the task that follows its socket."""
        watching = asyncio.create_task(self.watch(http))
        while not self.received:
            await asyncio.wait([watching], timeout=0.02)
            if watching.done():
                raise watching.exception() or ConnectionError("A socket has ended.")
        return watching

    async def read(self, http):
        async with http.get(self.address, headers=self.headers) as response:
            self._take(await response.json())

    async def move(self):
        """Up its socket, as the page does. Returns the version that it made."""
        self._answer = asyncio.get_running_loop().create_future()
        await self._socket.send_json(self._any_move())
        return await self._answer

    async def post(self, http):
        """The same by a request."""
        move = self._any_move()
        async with http.post(f"{self.address}/moves", json=move, headers=self.headers) as response:
            return self._take(await response.json())

    def saw_at(self, version):
        return next((at for seen, at in self.received if seen >= version), float("inf"))

    def _any_move(self):
        return {"decision": self.state["decision"], "move": random.choice(self.state["legal"])}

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

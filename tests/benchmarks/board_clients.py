"""Clients of the live board. They import no part of Dragonbowl, so they serve any release."""

import asyncio
import json
import random
import resource
import time

import aiohttp

PING_SECONDS = 3
OPENED_AT_ONCE = 40


class Board:
    """One player's page."""

    def __init__(self, root, key, login):
        self.address, self.login = f"{root}/app/api/matches/{key}", login
        self.headers = {"Authorization": f"tma {login}"}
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
        if message.get("status") == 200:
            self._answer.set_result(self.state["version"])
        elif "status" in message:
            raise ConnectionError(message["reason"])

    async def open(self, http):
        """Returns the task that follows the match."""
        self.received = []
        watching = asyncio.create_task(self.watch(http))
        while not self.received:
            await asyncio.wait([watching], timeout=0.02)
            if watching.done():
                raise watching.exception() or ConnectionError("A board has closed.")
        return watching

    async def read(self, http):
        async with http.get(self.address, headers=self.headers) as response:
            self._take(await response.json())

    async def move(self, http):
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


class StreamBoard(Board):
    """A client of the documented API, as the page of 0.2.0 was."""

    async def watch(self, http):
        async with http.get(f"{self.address}/events", headers=self.headers) as response:
            async for line in response.content:
                if line.startswith(b"data:"):
                    self.received.append((self._take(json.loads(line[5:])), time.perf_counter()))

    async def move(self, http):
        return await self.post(http)


async def open_all(http, pairs):
    """Returns the tasks that follow the matches."""
    boards, watching = [board for pair in pairs for board in pair], []
    for start in range(0, len(boards), OPENED_AT_ONCE):
        some = boards[start : start + OPENED_AT_ONCE]
        watching += await asyncio.gather(*(board.open(http) for board in some))
    return watching


def allow_files(count):
    """For this process, and those that it starts from now on."""
    now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, min(most, count)), most))


def session():
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0),
        timeout=aiohttp.ClientTimeout(),
        raise_for_status=True,
    )

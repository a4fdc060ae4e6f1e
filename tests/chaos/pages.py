"""The live board from outside. Players follow by socket, as the page does, and watchers by stream.

Half of the players post their moves instead of sending them up the socket. Each also has the board
open on a second copy of `web`, and sends every move through both at once.
"""

import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass

import httpx
from websockets import WebSocketException
from websockets.sync.client import connect

from bot.practice.mini_app import init_data
from bot.practice.telegram import User
from tests.chaos.witness import Shown

RECONNECT = 0.5
POST_AGAIN = 1
# Longer than the stream's ping.
TIME_OUT = 20
PING_SECONDS = 3


@dataclass(eq=False)
class Request:
    """A move sent to the API. `status` stays None while it is under way, and is 0 if cut off."""

    user: User
    match: int
    decision: int
    move: str
    sent_at: float
    status: int | None = None
    to_second_copy: bool = False
    # Of a throw, which any decision of its round will do for.
    round: int | None = None

    @property
    def decides(self):
        """As a stored move's `decision`."""
        return (self.round, self.user.id) if self.round else self.decision

    @property
    def in_doubt(self):
        """Its answer does not say whether it was made."""
        return not self.status or self.status >= 500

    def wants_repeating(self, now):
        return self.status is not None and self.in_doubt and now >= self.sent_at + POST_AGAIN


class Web:
    """The web processes from outside. All that they answer goes to the witness."""

    def __init__(self, telegram, root, second_root):
        self.telegram, self.requests, self.under_way = telegram, [], set()
        self.sockets, self.second_sockets = (
            f"{each.replace('http', 'ws', 1)}/app/api" for each in (root, second_root)
        )
        self.closed, self.failure = False, None
        limits = httpx.Limits(max_connections=None)
        self.http = httpx.Client(
            base_url=f"{root}/app/api", limits=limits, timeout=TIME_OUT, trust_env=False
        )

    def in_background(self, work, *args):
        def run():
            try:
                work(*args)
            except Exception as error:
                self.failure = error

        threading.Thread(target=run, daemon=True).start()


class Page:
    """One match's board, open for a player or, with no `user`, for a watcher with the key."""

    is_second = False

    def __init__(self, web, match, user, key=None, shares_key=False):
        self.web, self.match, self.user, self.key = web, match, user, key
        self.login = user and init_data(web.telegram, user)
        self.headers = {"Authorization": f"tma {self.login}"} if user else {}
        self._socket, self._unanswered = None, {}
        self.state, self.shown_at = None, 0
        self._shares_key, self._lock = shares_key, threading.Lock()
        web.in_background(self._follow)

    @property
    def over(self):
        return self.web.closed or (self.state and self.state["view"]["outcome"])

    def post(self, decision, move, by_request=False, in_round=None):
        request = Request(self.user, self.match, decision, move, time.time(), None, self.is_second)
        request.round = in_round
        self.web.requests.append(request)
        self.web.under_way.add(request)
        send = self._post if by_request or (self.user.id % 2 and not self.is_second) else self._send
        self.web.in_background(send, request)
        return request

    def _post(self, request):
        try:
            move = {"decision": request.decision, "move": request.move}
            response = self._ask("POST", f"/matches/{self.key}/moves", move)
        except httpx.TransportError:
            self._settle(request, 0)
        else:
            if response.is_success:
                self._take(response.text)
            self._settle(request, response.status_code)

    def _send(self, request):
        with self._lock:
            if socket := self._socket:
                self._unanswered[id(request)] = request
        if not socket:
            self._settle(request, 0)
            return
        move = {"id": id(request), "decision": request.decision, "move": request.move}
        # Its reader then finds the socket closed.
        with suppress(WebSocketException, OSError):
            socket.send(json.dumps(move))

    def _settle(self, request, status):
        request.status = status
        self.web.under_way.discard(request)

    def _follow(self):
        while not self.over:
            with suppress(httpx.TransportError, WebSocketException, OSError):
                if self.key or self._find_key():
                    address = f"/matches/{self.key}"
                    for part in ("", "/log", "/history"):
                        self._ask("GET", address + part)
                    (self._play if self.user else self._stream)(address)
            time.sleep(RECONNECT)

    def _find_key(self):
        home = self._ask("GET", "/home")
        keys = [each["key"] for each in home.json()["matches"]] if home.is_success else []
        self.key = next((key for key in keys if key.startswith(f"{self.match}-")), None)
        if self.key and self._shares_key:
            Page(self.web, self.match, None, self.key)
        return self.key

    def _play(self, address):
        sockets = self.web.second_sockets if self.is_second else self.web.sockets
        with connect(f"{sockets}{address}/socket", proxy=None) as socket:
            socket.send(json.dumps({"login": self.login}))
            self._socket = socket
            try:
                while not self.over or (self._unanswered and not self.web.closed):
                    try:
                        self._hear(socket, socket.recv(PING_SECONDS))
                    except TimeoutError:
                        socket.send(json.dumps({"ping": True}))
            finally:
                with self._lock:
                    self._socket = None
                    while self._unanswered:
                        self._settle(self._unanswered.popitem()[1], 0)

    def _hear(self, socket, text):
        self._note(text)
        message = json.loads(text)
        if "view" in message:
            self._take(text)
            if not self.is_second:
                socket.send(json.dumps({"shown": message["version"]}))
        if "answers" in message:
            self._settle(self._unanswered.pop(message["answers"]), message["status"])

    def _stream(self, address):
        with self.web.http.stream("GET", f"{address}/events", headers=self.headers) as response:
            for line in response.iter_lines():
                self._note(line)
                if line.startswith("data:"):
                    self._take(line.removeprefix("data:"))
                if self.over:
                    return

    def _ask(self, method, path, body=None):
        response = self.web.http.request(method, path, json=body, headers=self.headers)
        self._note(response.text)
        return response

    def _note(self, text):
        if text:
            viewer = self.user and self.user.id
            self.web.telegram.shown.append(Shown(time.time(), viewer, text, match=self.match))

    def _take(self, text):
        state = json.loads(text)
        with self._lock:
            before = self.state
            if before and state["version"] <= before["version"]:
                return
            self.shown_at, self.state = time.time(), state
        if before and before["legal"] and state["view"]["outcome"] and not self.web.closed:
            # A move that was on its way when the match ended, perhaps in another process.
            self.post(before["decision"], before["legal"][0], by_request=True)


class SecondPage(Page):
    """It makes the second copy hold the match too. No one looks at it, so it starts no clock."""

    is_second = True

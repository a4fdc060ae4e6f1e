"""Calling the live board's API by requests and by socket."""

import json
import threading
import time
from contextlib import ExitStack, contextmanager, suppress

import httpx
from websockets import ConnectionClosed
from websockets.sync.client import connect

from admin_site.running import routes, web
from bot.practice.chats import User
from bot.practice.mini_app import init_data
from bot.ui.board_links import key_of

PATIENCE = 30


@contextmanager
def serving(token, api_url):
    """The web role in this process. Yields its address."""
    with ExitStack() as stack:
        listener = stack.enter_context(web.listen("127.0.0.1", 0))
        boards = stack.enter_context(routes.mini_app(token, api_url))
        app = stack.enter_context(routes.public(web.staff_site(), *boards.routes))
        stack.enter_context(web.running(app, listener, tasks=[boards.run]))
        yield web.root(listener)


def user_at(match, seat):
    player = match.seated[seat].player
    return User(player.telegram_id, player.name, player.language)


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "It never came about."
        time.sleep(0.02)
    return found


class Page:
    """One user's, or with None a visitor's who has not logged in."""

    def __init__(self, root, telegram, user, **signing):
        login = user and f"tma {init_data(telegram, user, **signing)}"
        self.http = httpx.Client(
            base_url=f"{root}/app/api/",
            headers={"Authorization": login} if login else {},
            timeout=PATIENCE,
            verify=False,  # Plain HTTP, and loading certificates is slow.
            trust_env=False,
        )

    def get(self, match, rest=""):
        return self.http.get(_path(match, rest))

    def post(self, match, rest, **body):
        return self.http.post(_path(match, rest), json=body)

    def state(self, match):
        return self.get(match).raise_for_status().json()

    def move(self, match, move=None):
        state = self.state(match)
        move = move or state["legal"][0]
        return self.post(match, "/moves", decision=state["decision"], move=move)

    @contextmanager
    def watching(self, match):
        """Yields an iterator over the stream's states."""
        with self.http.stream("GET", _path(match, "/events")) as response:
            lines = response.raise_for_status().iter_lines()
            yield (json.loads(line[5:]) for line in lines if line.startswith("data:"))

    @contextmanager
    def socket(self, match, log_in=True):
        address = str(self.http.base_url.copy_with(scheme="ws")) + _path(match, "/socket")
        with connect(address, proxy=None, close_timeout=0.1) as connection:
            socket = Socket(connection)
            if log_in:
                socket.send(login=self.http.headers.get("Authorization", "").removeprefix("tma "))
            yield socket

    @contextmanager
    def showing(self, match):
        """A board in sight: it confirms every state, and pings."""

        def keep_up():
            with suppress(ConnectionClosed):
                while True:
                    try:
                        if version := socket.receive(1).get("version"):
                            socket.send(shown=version)
                    except TimeoutError:
                        socket.send(ping=True)

        with self.socket(match) as socket:
            threading.Thread(target=keep_up, daemon=True).start()
            yield


class Socket:
    def __init__(self, connection):
        self.connection = connection

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def receive(self, patience=PATIENCE):
        return json.loads(self.connection.recv(patience))

    def next_with(self, name):
        while name not in (message := self.receive()):
            pass
        return message

    def confirm_next(self):
        state = self.next_with("view")
        self.send(shown=state["version"])
        return state

    def refusal(self):
        """The one with which the server closes it."""
        *_, last = map(json.loads, self.connection)
        assert last["reason"]
        return last["status"], last["code"]


def _path(match, rest):
    return f"matches/{match if isinstance(match, str) else key_of(match)}{rest}"

"""Calling the live board's API over HTTP, as its page does."""

import json
import time
from contextlib import ExitStack, contextmanager

import httpx

from admin_site.running import routes, web
from bot.miniapp.keys import key_of
from bot.practice.chats import User
from bot.practice.mini_app import init_data

PATIENCE = 30


@contextmanager
def serving(token):
    """The web role in this process. Yields its address."""
    with ExitStack() as stack:
        listener = stack.enter_context(web.listen("127.0.0.1", 0))
        boards = stack.enter_context(routes.mini_app(token))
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


def _path(match, rest):
    return f"matches/{match if isinstance(match, str) else key_of(match)}{rest}"

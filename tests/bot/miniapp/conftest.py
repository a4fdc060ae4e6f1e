import threading

import pytest

from bot.miniapp.hub import Hub
from tests.bot.miniapp.client import Page, serving, user_at
from tests.faults.tables import DRAGON, start


@pytest.fixture
def root(transactional_db, telegram, api_url, monkeypatch):
    monkeypatch.setattr("bot.miniapp.background.TICK_SECONDS", 0.1)
    # A board that opens before the web hears of changes is sent its state twice.
    listening, read_all_again = threading.Event(), Hub.read_all_again
    monkeypatch.setattr(Hub, "read_all_again", lambda hub: (read_all_again(hub), listening.set()))
    with serving(telegram.token, api_url) as address:
        assert listening.wait(60)
        yield address


@pytest.fixture
def page(root, telegram):
    opened = []

    def open_page(user=None, **signing):
        opened.append(Page(root, telegram, user, **signing))
        return opened[-1]

    yield open_page
    for each in opened:
        each.http.close()


@pytest.fixture
def duel(transactional_db):
    """No chat has shown its first turn."""
    return start(DRAGON, shown=False)


@pytest.fixture
def mover(page, duel):
    return page(user_at(duel, duel.turn_seat))


@pytest.fixture
def waiter(page, duel):
    return page(user_at(duel, 1 - duel.turn_seat))

"""Two `web` processes on one database. PostgreSQL tells each of the other's changes.

On SQLite they find them by scanning.
"""

import os
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from django.db import connection

from tests.bot.miniapp.client import Page, user_at
from tests.faults.tables import fresh
from tests.operations.installation import Installation, free_port


@pytest.fixture
def copies(transactional_db, tmp_path, telegram):
    name = connection.settings_dict["NAME"]
    url = f"sqlite:///{name}"
    if connection.vendor == "postgresql":
        url = urlsplit(os.environ["DATABASE_URL"])._replace(path=name).geturl()
    with closing(Installation(tmp_path)) as site:
        site.env |= {"DATABASE_URL": url, "TELEGRAM_BOT_TOKEN": telegram.token, "SECRET_KEY": "k"}
        started = {port: site.start("web", "--port", port) for port in (free_port(), free_port())}
        yield [
            (each.says("Web admin"), f"http://127.0.0.1:{port}") for port, each in started.items()
        ]


@pytest.mark.postgresql
def test_a_move_through_one_copy_reaches_a_stream_on_the_other(copies, telegram, duel):
    (first, here), (second, there) = copies
    mover = Page(here, telegram, user_at(duel, duel.turn_seat))
    waiter = user_at(duel, 1 - duel.turn_seat)
    with Page(there, telegram, waiter).watching(duel) as states:
        next(states)
        made = mover.move(duel).json()
        assert next(each for each in states if each["version"] == made["version"])
        second.kill()
        second.wait()

    with Page(here, telegram, waiter).watching(duel) as states:
        assert next(states)["version"] == fresh(duel).version
        # Its streams end in good order, or reading on would raise.
        assert first.stop() == 0
        list(states)
    assert "ERROR" not in first.output

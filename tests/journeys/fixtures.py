"""The real bot and workers, against the stand-in for Telegram.

The bot works on the test's own thread. A test that uses `api_url` or `pacing` gets the whole of
`bot.runtime` instead, polling over HTTP.
"""

import logging
import random
from types import SimpleNamespace

import pytest
from kombu import Connection

from admin_site.running import workers as embedded_workers
from bot import runtime
from bot.delivery.pacing import Allowance
from bot.delivery.sender import Sender
from bot.practice.server import running
from bot.practice.telegram import Limits
from tests.journeys import in_process
from tests.journeys.chat import SENDERS, GroupChat


@pytest.fixture(autouse=True)
def same_chance_every_run(request, monkeypatch):
    """Secrets and tap ids, which are the players' luck, follow from the test's name."""
    secrets, taps = (random.Random(f"{request.node.name}:{use}") for use in ("secrets", "taps"))
    monkeypatch.setattr(
        "core.matches.opening.secrets", SimpleNamespace(token_bytes=secrets.randbytes)
    )
    monkeypatch.setattr("bot.practice.members.secrets", SimpleNamespace(randbits=taps.getrandbits))
    random.seed(request.node.name)


@pytest.fixture
def pacing():
    """Override it with True to have Telegram's limits enforced, and the bot keep to them."""
    return False


@pytest.fixture
def telegram(pacing):
    return in_process.DrivenTelegram(limits=Limits() if pacing else Limits.lifted())


@pytest.fixture
def pacers_clock(telegram, monkeypatch):
    """Telegram's too. It stands still, then jumps to the first moment for a send."""
    clock = SimpleNamespace(now=1000.0, monotonic=lambda: clock.now)
    ready_at, spend = Allowance.ready_at, telegram.throttle.spend

    def jump(allowance):
        clock.now = max(clock.now, ready_at(allowance))
        return clock.now

    monkeypatch.setattr(Allowance, "ready_at", jump)
    for module in ("pacing", "sender", "transmitter"):
        monkeypatch.setattr(f"bot.delivery.{module}.time", clock)
    monkeypatch.setattr(telegram.throttle, "spend", lambda *asked: spend(*asked[:2], clock.now))
    return clock


@pytest.fixture
def api_url(telegram):
    with running(telegram) as url:
        yield url


@pytest.fixture
def start_bot(transactional_db, telegram, pacing, monkeypatch, request):
    """For tests that stop the bot and start it again: `with start_bot(): ...`."""
    if not (pacing or "api_url" in request.fixturenames):
        yield lambda: in_process.running(telegram)
        return
    api_url = request.getfixturevalue("api_url")

    def watched_sender(*args):
        SENDERS.append(Sender(*args))
        return SENDERS[-1]

    monkeypatch.setattr("bot.runtime.Sender", watched_sender)
    yield lambda: runtime.running(telegram.token, api_url, pacing)
    SENDERS.clear()


@pytest.fixture
def bot(start_bot, telegram, caplog, request):
    """The running bot. An error in its log fails the test, unless the test asks for `caplog`."""
    with start_bot() as started:
        yield telegram.bot.username if telegram.driven else started.result(30)
    errors = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR or r.exc_info]
    assert "caplog" in request.node._fixtureinfo.argnames or not errors


@pytest.fixture
def workers(transactional_db, monkeypatch):
    """Real Celery workers and beat."""
    # An idle worker would look only every two seconds whether it is to stop.
    drain = Connection.drain_events
    monkeypatch.setattr(Connection, "drain_events", lambda self, timeout: drain(self, timeout=0.1))
    with embedded_workers.running():
        yield


@pytest.fixture
def players(telegram):
    return [telegram.add_user(name) for name in ("Fox", "Crane", "Tiger", "Carp")]


@pytest.fixture
def fox(players):
    return players[0]


@pytest.fixture
def crane(players):
    return players[1]


@pytest.fixture
def tiger(players):
    return players[2]


@pytest.fixture
def carp(players):
    """The group's Telegram admin."""
    return players[3]


@pytest.fixture
def chat(bot, telegram, players, carp):
    """A supergroup with the four players and the running bot."""
    return GroupChat(telegram, telegram.add_group("Friends", players, admins=[carp]), players)

import asyncio
import socket
import traceback

import pytest
from telegram.error import NetworkError, TimedOut

from bot.client import Client

TOKEN = "123456:" + "s" * 35


@pytest.fixture
def closed_url():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{reserved.getsockname()[1]}"


@pytest.fixture(autouse=True)
def no_proxies(monkeypatch):
    for name in ("http_proxy", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)


def whoami(token, url, **how):
    async def ask():
        bot = Client(token, url)
        try:
            return (await bot.get_me(**how)).username
        finally:
            await bot.request.shutdown()

    return asyncio.run(ask())


def told(raised):
    return "".join(traceback.format_exception(raised.value))


def test_a_server_that_is_down_is_a_network_error_without_the_token(closed_url):
    with pytest.raises(NetworkError, match="Connect call failed") as raised:
        whoami(TOKEN, closed_url)
    assert TOKEN not in told(raised)


def test_a_server_that_never_answers_is_a_time_out_without_the_token():
    with socket.create_server(("127.0.0.1", 0)) as mute, pytest.raises(TimedOut) as raised:
        whoami(TOKEN, f"http://127.0.0.1:{mute.getsockname()[1]}", read_timeout=0.05)
    assert TOKEN not in told(raised)


def test_calls_go_through_the_proxy_that_the_environment_names(
    telegram, api_url, closed_url, monkeypatch
):
    monkeypatch.setenv("HTTP_PROXY", closed_url)
    with pytest.raises(NetworkError, match=closed_url.rpartition(":")[2]):
        whoami(telegram.token, api_url)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    assert whoami(telegram.token, api_url) == telegram.bot.username

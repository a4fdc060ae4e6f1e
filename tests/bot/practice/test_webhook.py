import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from telegram.error import Conflict

from bot.practice.webhook import is_loopback
from tests.bot.practice.client import refused


class Hook(BaseHTTPRequestHandler):
    def do_POST(self):
        text = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["message"]["text"]
        failing = text in self.server.failing
        if not failing:
            self.server.taken.append((text, self.headers["X-Telegram-Bot-Api-Secret-Token"]))
        self.send_response(500 if failing else 200)
        self.end_headers()


@pytest.fixture
def hook(api):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hook) as server:
        server.taken, server.failing = [], set()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        api.set_webhook(f"http://127.0.0.1:{server.server_port}/hook", secret_token="hush")
        yield server
        api.delete_webhook()
        server.shutdown()


def test_a_failed_delivery_is_retried_and_holds_up_its_own_chat_only(world, api, hook, fox, crane):
    hook.failing.add("one")
    world.say(fox, fox, "one")
    world.say(fox, fox, "two")
    world.say(crane, crane, "other")
    world.wait_for(lambda: hook.taken and world.webhook.last_error)
    assert "500" in api.get_webhook_info().last_error_message
    hook.failing.clear()
    world.wait_for(lambda: not world.updates)
    assert hook.taken == [("other", "hush"), ("one", "hush"), ("two", "hush")]


def test_a_webhook_can_be_sent_repeats(world, hook, fox):
    world.faults.repeat_updates = 1
    world.say(fox, fox, "again")
    assert world.wait_for(lambda: hook.taken[1:2]) == [("again", "hush")]


def test_polling_is_refused_while_a_webhook_is_set(api, hook):
    with refused("can't use getUpdates method while webhook is active", Conflict):
        api.get_updates()
    api.delete_webhook()
    assert api.get_updates() == ()


def test_a_webhook_must_be_a_loopback_url(api):
    with refused("bad webhook"):
        api.set_webhook("not a url")
    assert all(map(is_loopback, ["localhost", "127.0.0.1", "::1"]))
    assert not any(map(is_loopback, ["bot.invalid", "127.0.0.1.invalid", "192.0.2.1", "", None]))

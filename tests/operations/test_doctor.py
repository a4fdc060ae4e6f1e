from concurrent.futures import ThreadPoolExecutor
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from bot.practice.telegram import Ephemeral
from core.health import heartbeats
from core.models import Player, Role, Sanction, StoredUpdate
from core.people import bans
from tests.operations.installation import PATIENCE, eventually
from tests.operations.test_webhook import set_webhook


@pytest.fixture
def doctor(transactional_db, settings, telegram, api_url):
    settings.TELEGRAM_BOT_TOKEN, settings.TELEGRAM_API_URL = telegram.token, api_url
    settings.TELEGRAM_PACING, settings.REDIS_URL = False, ""

    def run(*words):
        out = StringIO()
        try:
            call_command("doctor", *words, stdout=out)
        except CommandError as error:
            out.write(str(error))
        finally:
            connection.close()
        return out.getvalue()

    return run


@pytest.mark.postgresql
def test_each_fault_is_named_with_its_cure(doctor, settings, telegram, api_url):
    set_webhook(telegram, api_url, "http://127.0.0.1:9/their-secret")
    said = doctor()
    assert said.endswith("To be put right: webhook, bot, beat, worker.")
    assert "--delete-webhook" in said and "start `dragonbowl serve`" in said
    assert "their-secret" not in said

    for role in Role:
        heartbeats.beat(role)
    assert "FAILED" not in doctor("--delete-webhook")

    settings.TELEGRAM_BOT_TOKEN, settings.REDIS_URL = "1234:wrong", "redis://127.0.0.1:9"
    said = doctor()
    assert said.endswith("token, broker.") and "@BotFather" in said and "REDIS_URL" in said
    assert not telegram.calls("getUpdates")


def test_the_step_that_the_live_board_still_needs_is_named(doctor, settings, telegram):
    assert "needs an https PUBLIC_URL" in doctor()
    settings.PUBLIC_URL = "https://games.example"
    assert "Configure Mini App, give https://games.example/app/" in doctor()
    telegram.main_app = True
    assert "It opens in all chats" in doctor()


def test_the_step_that_inline_mode_needs_is_named(doctor, telegram):
    assert "/setinline" in doctor()
    telegram.inline.on = True
    assert "Typing @dragonbowl_bot in any chat" in doctor()


def test_a_secret_key_that_the_bans_were_not_made_with_is_noticed(doctor, settings, admin_user):
    player = Player.objects.create(telegram_id=5)
    Sanction.objects.create(player=player, fingerprint=bans.fingerprint(5), author=admin_user)
    assert "key      ok" in doctor()
    settings.SECRET_KEY = "another key"
    assert "key      FAILED" in doctor()


def test_an_unreachable_database_and_telegram_do_not_end_the_examination(here):
    broken = {"DATABASE_URL": "postgres://fox@127.0.0.1:9/real", "TELEGRAM_BOT_TOKEN": "1234:x"}
    process = here.start("doctor", **broken)
    assert process.ends() == 1
    for cure in ("check the network", "start PostgreSQL", "To be put right: token, database."):
        assert cure in process.output


def test_a_trial_needs_the_bot_and_sends_nothing_without_it(doctor, telegram, fox):
    group = telegram.add_group("Friends", [fox])
    assert "needs the bot running" in doctor("--chat", str(group.id))
    assert not telegram.calls("send")


@pytest.mark.parametrize(
    ("server", "pacing", "answers"),
    [
        (Ephemeral(), True, ["supported", "the whole message", "upload: yes", "limit: no"]),
        (Ephemeral(counts_toward_limit=True), True, ["limit: yes"]),
        (Ephemeral("honoured", False, "absent", False), False, ["no message", "upload: no"]),
        (Ephemeral(tap_message="inaccessible"), False, ["an inaccessible message"]),
        (Ephemeral(support="ignored"), False, ["ignored, and shown to all"]),
        (Ephemeral(support="refused"), False, ["messages: refused"]),
    ],
)
def test_a_trial_tells_what_the_server_does_and_leaves_nothing_behind(
    doctor, chat, telegram, fox, server, answers
):
    telegram.ephemeral = server
    eventually(lambda: heartbeats.is_alive(Role.BOT))
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(doctor, "--chat", str(chat.place.id))
        telegram.tap(fox, eventually(chat.messages)[0], "Start the test")
        if server.support == "honoured":
            panels = eventually(lambda: [each for each in chat.messages(fox) if each.receiver])
            telegram.tap(fox, panels[0], "Tap again")
        said = running.result(PATIENCE)
    assert all(answer in said for answer in answers), said
    assert not chat.messages(fox)
    assert not StoredUpdate.objects.exclude(payload="").exists()
    assert all(call.status != 409 for call in telegram.calls("getUpdates"))

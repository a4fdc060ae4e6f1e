"""What a real process writes when things go wrong with a token, a secret or a hand in reach."""

import logging

import kombu.exceptions
import pytest
import redis
from telegram.error import NetworkError

from admin_site.logs import RedactingFormatter

TOKEN = "123456:a-token-that-belongs-to-no-bot"
SECRET, HAND = "5e" * 32, "water-water-fire"
MISHAPS = """
import asyncio, logging, os, threading
from celery import shared_task
from django.conf import settings
from django.db import connection
from django.test import Client
from django.urls import path
from admin_site import urls
from admin_site.logs import log_crashes

hand, secret = os.environ["HAND"], os.environ["SECRET"]
log = logging.getLogger("bot")

def fail(*_):
    try:
        raise ValueError(hand)
    except ValueError:
        {}[hand]

async def forgotten():
    fail()

async def forget():
    asyncio.create_task(forgotten())
    await asyncio.sleep(0)

log_crashes()
log.warning("POST /bot%s/getMe in match %s", settings.TELEGRAM_BOT_TOKEN, secret)
try:
    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE hands (cards text, seat int NOT NULL)")
        cursor.execute("INSERT INTO hands VALUES (%s, NULL)", [hand])
except Exception as error:
    log.exception("Saving failed: %s", error)
settings.ADMINS = [("keeper", "keeper@localhost")]
settings.EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
urls.urlpatterns.append(path("fail", fail))
print(Client(raise_request_exception=False).get("/fail", SERVER_NAME="localhost").text)
shared_task(name="fail")(fail).apply()
asyncio.run(forget())
thread = threading.Thread(target=fail)
thread.start()
thread.join()
raise ExceptionGroup("two", [KeyError(hand), OSError("no room")])
"""


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_no_error_brings_a_token_secret_or_hand_into_the_log(here, database, request):
    if database == "postgresql":
        here.env["DATABASE_URL"] = request.getfixturevalue("new_database")()
    script = here.folder / "mishaps.py"
    script.write_text(f"import django\ndjango.setup()\n{MISHAPS}")
    here.env |= {"TELEGRAM_BOT_TOKEN": TOKEN, "HAND": HAND, "SECRET": SECRET}
    process = here.spawn("python", script, DJANGO_SETTINGS_MODULE="admin_site.settings")
    assert process.ends() == 1
    for private in (TOKEN, SECRET, HAND, "Failing row", "Subject:"):
        assert private not in process.output
    for useful in (
        "/bot<token>/getMe",
        "Saving failed: IntegrityError",
        "Internal Server Error: /fail",
        "raised unexpected: KeyError",
        "never retrieved",
        "{}[hand]",
        "OSError: no room",
    ):
        assert useful in process.output
    assert process.output.count("Nothing caught this error") == 2


@pytest.mark.parametrize(
    "kind", [NetworkError, redis.ConnectionError, kombu.exceptions.OperationalError]
)
def test_an_error_that_tells_of_the_surroundings_keeps_its_message(kind):
    record = logging.makeLogRecord({"msg": "%s", "args": (kind("No route"),)})
    assert RedactingFormatter().format(record) == f"{kind.__name__}: No route"

import asyncio
from datetime import timedelta
from unittest.mock import patch

import httpx
import pytest
from django.db import OperationalError
from django.utils import timezone

from admin_site.running import routes, web
from bot.client import Client
from bot.intake import webhook
from bot.intake.watermark import TAP_LIFE, Watermark
from core.health import heartbeats
from core.models import Role, StoredUpdate
from tests.journeys.chat import over_http
from tests.operations.installation import eventually

UPDATE = {"update_id": 7, "message": {"text": "/help"}}
START = timezone.now()


@pytest.fixture
def site(transactional_db, settings, telegram):
    """A client of the public port, with the webhook on and HTTPS demanded."""
    settings.TELEGRAM_WEBHOOK, settings.TELEGRAM_BOT_TOKEN = True, telegram.token
    settings.SECURE_SSL_REDIRECT = True
    with (
        web.listen("127.0.0.1", 0) as listener,
        routes.public(web.staff_site()) as app,
        web.running(app, listener),
        httpx.Client(base_url=web.root(listener), trust_env=False, timeout=60) as client,
    ):
        settings.PUBLIC_URL = web.root(listener)
        client.headers[webhook.SECRET_HEADER] = webhook.secret()
        yield client


def set_webhook(telegram, api_url, url):
    async def call():
        async with Client(telegram.token, api_url) as bot:
            await bot.set_webhook(url)

    asyncio.run(call())


@pytest.mark.postgresql
def test_an_update_is_stored_once_by_the_time_it_is_confirmed(site, telegram):
    for _ in range(2):
        assert site.post(webhook.url(), json=UPDATE).status_code == 200
        assert [each.key for each in StoredUpdate.objects.all()] == [f"{telegram.bot.id}:7"]


def test_an_update_that_the_database_does_not_take_is_not_confirmed(site):
    with patch("bot.intake.store.store_for_the_bot", side_effect=OperationalError):
        assert site.post(webhook.url(), json=UPDATE).status_code == 503


def test_nothing_is_stored_without_the_secret_or_over_the_limit(site):
    for wrong in (b"", b"wrong", "ư".encode(), webhook.secret()[:-1].encode()):
        answer = site.post(webhook.url(), json=UPDATE, headers={webhook.SECRET_HEADER: wrong})
        assert answer.status_code == 403
    assert site.get(webhook.url()).status_code == 405
    pieces = [b'{"update_id": 7}', b" " * webhook.BODY_LIMIT]
    for whole_or_chunked in (b"".join(pieces), iter(pieces)):
        assert site.post(webhook.url(), content=whole_or_chunked).status_code == 413
    assert not StoredUpdate.objects.exists()


@pytest.mark.postgresql
def test_junk_is_confirmed_so_that_it_never_comes_again(site):
    for junk in (b"", b"\xff{", b"[1]", b'{"update_id": "7"}', b"[" * 100_000):
        assert site.post(webhook.url(), content=junk).status_code == 200
    assert not StoredUpdate.objects.exists()
    odd = rb'{"update_id": 8, "message": {"text": "/\u0000\ud800", "chat": {"id": 1e99}}}'
    assert site.post(webhook.url(), content=odd).status_code == 200
    assert StoredUpdate.objects.count() == 1


def test_probes_skip_the_host_check_and_the_redirect_that_pages_get(site):
    assert site.get("/admin/").status_code == 301
    for path in ("/healthz", "/readyz"):
        assert site.get(path, headers={"Host": "10.0.0.7"}).status_code == 200


@over_http
@pytest.mark.postgresql
def test_the_clocks_hear_nothing_while_an_update_cannot_be_delivered(
    site, settings, start_bot, telegram, fox, caplog
):
    def looks():
        return len(telegram.calls("getWebhookInfo"))

    with start_bot():
        eventually(lambda: heartbeats.last(Role.BOT))
        # As if web had been given another secret than the bot.
        settings.TELEGRAM_WEBHOOK_SECRET = "another-secret-altogether"
        telegram.say(fox, fox, "/help")
        sent_at, before = timezone.now(), looks()
        eventually(lambda: looks() >= before + 2)
        assert heartbeats.last(Role.BOT) < sent_at
        eventually(lambda: "cannot reach the webhook" in caplog.text and "403" in caplog.text)
        settings.TELEGRAM_WEBHOOK_SECRET = ""
        eventually(lambda: telegram.bot_messages(fox) and heartbeats.last(Role.BOT) > sent_at)


def test_a_polling_bot_leaves_another_programs_webhook_alone(start_bot, telegram, api_url, caplog):
    set_webhook(telegram, api_url, "http://127.0.0.1:9/webhook/theirs")
    with start_bot():
        eventually(lambda: "another program's webhook" in caplog.text)
    assert telegram.webhook and heartbeats.last(Role.BOT) is None


def second(number):
    return START + timedelta(seconds=number)


def arrive(at, *numbers):
    StoredUpdate.objects.bulk_create(
        StoredUpdate(key=f"1:{n}", received_at=second(at)) for n in numbers
    )


def test_a_queue_that_is_never_empty_still_moves_the_clocks_on(db):
    reckoning = Watermark(1)
    arrive(-1, 100)
    assert reckoning.heard_until(second(0), 0) == second(0)
    arrive(0.5, 101, 102)
    assert reckoning.heard_until(second(1), 2) is None
    for now in range(2, 6):
        arrive(now - 0.5, 99 + 2 * now, 100 + 2 * now)
        assert reckoning.heard_until(second(now), 2) == second(now - 1)


@pytest.mark.postgresql
def test_an_overtaken_update_holds_the_clocks_until_it_comes_or_telegram_drops_it(db):
    reckoning = Watermark(1)
    arrive(-1, 100)
    reckoning.heard_until(second(0), 0)
    for now in (1, 2, 3):
        arrive(now - 0.5, 101 + now)
        assert reckoning.heard_until(second(now), 1) is None
    arrive(3.5, 101, 105, 107)
    assert reckoning.heard_until(second(4), 1) == second(3)

    later = 4 + TAP_LIFE.total_seconds()
    arrive(later - 1, 108)
    assert reckoning.heard_until(second(later), 1) == second(4)

"""The webhook's address, and the endpoint that stores what Telegram posts to it."""

import json
import logging
from hmac import compare_digest
from http import HTTPStatus

from django.conf import settings
from django.utils.crypto import salted_hmac
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from bot.intake import store
from core.db.retry import DATABASE_ERRORS
from core.db.threads import Database

log = logging.getLogger(__name__)

PATH = "/webhook/"
SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
# Many times the largest update of the kinds that the bot asks for.
BODY_LIMIT = 1024 * 1024


def url() -> str:
    return f"{settings.PUBLIC_URL}{PATH}{_mark()}"


def is_ours(address: str) -> bool:
    """Even if PUBLIC_URL or SECRET_KEY has changed since it was set."""
    here = settings.PUBLIC_URL and address.startswith(settings.PUBLIC_URL + PATH)
    return bool(here) or address.endswith(PATH + _mark())


def secret() -> str:
    return settings.TELEGRAM_WEBHOOK_SECRET or _derived("secret")


async def receive(request: Request, db: Database) -> Response:
    """Telegram takes a 2xx as confirmation, and repeats the update after anything else."""
    if request.method != "POST":
        return Response(status_code=HTTPStatus.METHOD_NOT_ALLOWED, headers={"Allow": "POST"})
    if not compare_digest(request.headers.get(SECRET_HEADER, "").encode(), secret().encode()):
        return Response(status_code=HTTPStatus.FORBIDDEN)
    try:
        body = await _body(request)
    except ClientDisconnect:
        return Response(status_code=HTTPStatus.BAD_REQUEST)
    if body is None:
        return Response(status_code=HTTPStatus.REQUEST_ENTITY_TOO_LARGE)

    bot_id = int(settings.TELEGRAM_BOT_TOKEN.partition(":")[0])
    try:
        stored_updates = store.stored_updates_of(bot_id, [json.loads(body)])
    except (ValueError, RecursionError):
        stored_updates = []
    if not stored_updates:
        log.warning("The webhook was sent something that is no update, and has dropped it.")
        return Response()
    try:
        await db(store.store_for_the_bot, stored_updates)
    except DATABASE_ERRORS as error:
        log.warning("An update stays with Telegram until the database is back: %s", error)
        return Response(status_code=HTTPStatus.SERVICE_UNAVAILABLE)
    return Response()


async def _body(request: Request) -> bytearray | None:
    """Counted as it comes, since a chunked body declares no length."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > BODY_LIMIT:
            return None
    return body


def _mark() -> str:
    """Tells this installation's webhook from another's."""
    return _derived("mark")[:12]


def _derived(purpose: str) -> str:
    salt = f"dragonbowl.webhook.{purpose}"
    return salted_hmac(salt, settings.TELEGRAM_BOT_TOKEN, algorithm="sha256").hexdigest()

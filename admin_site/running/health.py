"""`/healthz` says that the process answers, and `/readyz` that it can do its work."""

import asyncio
from collections.abc import Sequence
from http import HTTPStatus

from django.db import connection
from starlette.responses import PlainTextResponse, Response

from admin_site.running import disk
from admin_site.running.preparation import broker_answers
from core.db.retry import DATABASE_ERRORS
from core.db.threads import Database
from core.health import heartbeats
from core.models import Role

PATIENCE_SECONDS = 6


def alive() -> Response:
    return PlainTextResponse("ok\n")


async def ready(db: Database, roles: Sequence[Role]) -> Response:
    """The answer may be public, so it names what is missing and never why."""
    try:
        missing = await asyncio.wait_for(db(_missing, roles), PATIENCE_SECONDS)
    except (TimeoutError, *DATABASE_ERRORS):
        missing = "the database"
    if missing:
        return PlainTextResponse(f"waiting for {missing}\n", HTTPStatus.SERVICE_UNAVAILABLE)
    return PlainTextResponse("ready\n")


def _missing(roles: Sequence[Role]) -> str | None:
    if disk.why_full():
        return "disk space"
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    if {Role.WORKER, Role.BEAT} & set(roles) and not broker_answers():
        return "Redis"
    if Role.BOT in roles and not heartbeats.is_alive(Role.BOT):
        return "Telegram"
    if Role.BEAT in roles and not heartbeats.is_alive(Role.BEAT):
        return "the deadline scan"
    return None

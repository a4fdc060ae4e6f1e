"""What answers on each port. Probes and Telegram skip Django's host check and HTTPS redirect."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from http import HTTPStatus

from django.conf import settings
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from admin_site.running import health, metrics
from bot.intake import webhook
from core.db.threads import Database
from core.models import Role

WEBHOOK_THREADS = 4


@contextmanager
def public(site: ASGIApp) -> Iterator[ASGIApp]:
    # Apart, so that no flood of probes can keep an update waiting.
    for_probes, for_updates = Database("probes", 1), Database("webhook", WEBHOOK_THREADS)

    async def route(scope: Scope, receive: Receive, send: Send) -> None:
        if settings.TELEGRAM_WEBHOOK and scope["path"].startswith(webhook.PATH):
            app: ASGIApp = await webhook.receive(Request(scope, receive), for_updates)
        else:
            app = await _probe(scope["path"], for_probes, ()) or site
        await app(scope, receive, send)

    with closing(for_probes), closing(for_updates):
        yield route


@contextmanager
def private(roles: Sequence[Role]) -> Iterator[ASGIApp]:
    db = Database("metrics", 1)

    async def route(scope: Scope, receive: Receive, send: Send) -> None:
        path = scope["path"]
        answer = await (metrics.page(db) if path == "/metrics" else _probe(path, db, roles))
        await (answer or Response(status_code=HTTPStatus.NOT_FOUND))(scope, receive, send)

    with closing(db):
        yield route


async def _probe(path: str, db: Database, roles: Sequence[Role]) -> Response | None:
    if path.rstrip("/") == "/readyz":
        return await health.ready(db, roles)
    return health.alive() if path.rstrip("/") == "/healthz" else None

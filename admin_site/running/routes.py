"""What answers on each port. Probes and Telegram skip Django's host check and HTTPS redirect."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from http import HTTPMethod

from django.conf import settings
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, Router
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from admin_site.login.addresses import address_behind_proxies
from admin_site.running import health, metrics
from bot.intake import webhook
from bot.miniapp.app import MiniApp
from core.db.threads import Database
from core.models import Role

WEBHOOK_THREADS = 2
ANY_METHOD = [method.value for method in HTTPMethod]


@contextmanager
def public(site: ASGIApp, *more: BaseRoute) -> Iterator[ASGIApp]:
    # Apart, so that no flood of probes can keep an update waiting.
    for_probes, for_updates = Database("probes", 1), Database("webhook", WEBHOOK_THREADS)
    routes = [*more, *_probes(for_probes, ())]
    if settings.TELEGRAM_WEBHOOK:
        receive = partial(webhook.receive, db=for_updates)
        routes.append(Route(webhook.PATH + "{mark:path}", receive, methods=ANY_METHOD))
    with closing(for_probes), closing(for_updates):
        yield _with_hsts(Router(routes, redirect_slashes=False, default=site))


def _with_hsts(app: ASGIApp) -> ASGIApp:
    """Django adds it only to its own answers, and a player may only ever open the live board."""
    if not settings.SECURE_HSTS_SECONDS:
        return app
    policy = (
        f"max-age={settings.SECURE_HSTS_SECONDS}"
        + "; includeSubDomains" * settings.SECURE_HSTS_INCLUDE_SUBDOMAINS
        + "; preload" * settings.SECURE_HSTS_PRELOAD
    )

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).setdefault("Strict-Transport-Security", policy)
            await send(message)

        secure = Headers(scope=scope).get("X-Forwarded-Proto", "").startswith("https")
        await app(scope, receive, send_with_policy if secure else send)

    return answer


def mini_app(token: str, api_url: str) -> closing[MiniApp]:
    def address_of(request: HTTPConnection) -> str | None:
        forwarded = ",".join(request.headers.getlist("X-Forwarded-For"))
        return address_behind_proxies(forwarded, request.client.host if request.client else "")

    return closing(MiniApp(token, api_url, address_of))


@contextmanager
def private(roles: Sequence[Role]) -> Iterator[ASGIApp]:
    db = Database("metrics", 1)

    async def figures(request: Request) -> Response:
        return await metrics.page(db)

    with closing(db):
        yield Router([Route("/metrics", figures), *_probes(db, roles)], redirect_slashes=False)


def _probes(db: Database, roles: Sequence[Role]) -> list[BaseRoute]:
    async def alive(request: Request) -> Response:
        return health.alive()

    async def ready(request: Request) -> Response:
        return await health.ready(db, roles)

    # Load balancers probe with OPTIONS too, and may count a redirect as a pass or as a failure.
    return [
        Route(path + slash, probe, methods=ANY_METHOD)
        for path, probe in (("/healthz", alive), ("/readyz", ready))
        for slash in ("", "/")
    ]

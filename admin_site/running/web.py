"""The web server."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

import uvicorn
from a2wsgi import WSGIMiddleware
from django.core.management.base import CommandError
from django.core.wsgi import get_wsgi_application
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from admin_site.troubles import port_trouble

THREADS = 8


def staff_site() -> ASGIApp:
    # On a bounded pool of threads, which keep their database connections.
    return cast(ASGIApp, WSGIMiddleware(cast(Any, get_wsgi_application()), THREADS))


def beside(site: ASGIApp, practice: ASGIApp) -> ASGIApp:
    """The practice chat and its Bot API on the same port as the site."""

    async def route(scope: Scope, receive: Receive, send: Send) -> None:
        path = scope["path"]
        if path == "/":
            await RedirectResponse("/practice/")(scope, receive, send)
        else:
            app = practice if path.startswith(("/bot", "/practice")) else site
            await app(scope, receive, send)

    return route


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, OverflowError) as error:
        raise CommandError(port_trouble(host, port, error)) from None
    # Accepted sockets inherit this; without it an answer can wait 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


@contextmanager
def running(app: ASGIApp, listener: socket.socket) -> Iterator[None]:
    config = uvicorn.Config(
        app,
        lifespan="off",
        ws="none",
        log_config=None,
        # Paths hold replay links, and in practice the token.
        access_log=False,
        timeout_keep_alive=120,
        timeout_graceful_shutdown=5,
    )
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=[[listener]], name="web", daemon=True)
    thread.start()
    try:
        yield
    finally:
        server.should_exit = True
        thread.join()

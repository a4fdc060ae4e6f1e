"""The web server."""

import asyncio
import socket
import threading
from collections.abc import Callable, Coroutine, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from functools import cache
from typing import Any, cast

import uvicorn
from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.core.management.base import CommandError
from starlette.responses import RedirectResponse
from starlette.routing import Route, Router
from starlette.types import ASGIApp, Receive, Scope, Send

from admin_site.errors import port_error
from admin_site.running.http import Http
from bot.miniapp.direct_socket import DirectSocket
from bot.miniapp.limits import SOCKET_MESSAGE_BYTES

# Each keeps a database connection, and PostgreSQL allows all copies and roles 100 by default.
THREADS = 4
DATE_HEADER_SECONDS = 1
LOOPBACK = ("127.0.0.1", "localhost", "::1")
EVERY_ADDRESS = ("0.0.0.0", "::")

Task = Callable[[], Coroutine[None, None, None]]


def staff_site() -> ASGIApp:
    # Made at its first request, since it lists every static file and no match needs it.
    django: Any = cache(WSGIHandler)
    # On a bounded pool of threads, which keep their database connections.
    site = cast(ASGIApp, WSGIMiddleware(lambda *request: django()(*request), THREADS))

    async def without_underscored_headers(scope: Scope, receive: Receive, send: Send) -> None:
        # WSGI would join a visitor's X_Forwarded_For to the proxy's X-Forwarded-For.
        headers = [(name, value) for name, value in scope["headers"] if b"_" not in name]
        await site({**scope, "headers": headers}, receive, send)

    return without_underscored_headers


def beside(site: ASGIApp, practice: ASGIApp) -> ASGIApp:
    """The practice chat and its Bot API on the same port as the site."""
    # Not mounted, since it routes by whole paths itself.
    whole = Router(default=practice)
    routes = [
        Route("/", RedirectResponse("/practice/")),
        Route("/bot{rest:path}", whole),
        Route("/practice{rest:path}", whole),
    ]
    return Router(routes, redirect_slashes=False, default=site)


def listen(host: str, port: int, option: str = "--port") -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, OverflowError) as error:
        raise CommandError(port_error(host, port, error, option)) from None
    # Accepted sockets inherit this; without it an answer can wait 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def allow_host(host: str) -> None:
    """With no PUBLIC_URL to go by, the site answers to the address that it listens on."""
    if host not in LOOPBACK and not settings.PUBLIC_URL:
        settings.ALLOWED_HOSTS.append("*" if host in EVERY_ADDRESS else host)


def root(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, tasks: Sequence[Task]) -> None:
        super().__init__(config)
        self._tasks = tasks
        self._stopped: Future[None] = Future()

    def stop(self) -> None:
        """From any thread."""
        self._stopped.set_result(None)

    async def main_loop(self) -> None:
        async with asyncio.TaskGroup() as group:
            started = [group.create_task(task()) for task in self._tasks]
            # uvicorn's own wakes ten times a second to see whether it should stop.
            stopped = asyncio.wrap_future(self._stopped)
            while not stopped.done():
                await self.on_tick(0)
                await asyncio.wait([stopped], timeout=DATE_HEADER_SECONDS)
            for task in started:
                task.cancel()


@contextmanager
def running(
    app: ASGIApp,
    listener: socket.socket,
    on_end: Callable[[], None] = lambda: None,
    tasks: Sequence[Task] = (),
) -> Iterator[None]:
    """`tasks` run on the server's event loop, and are cancelled before it waits for connections."""
    config = uvicorn.Config(
        app,
        lifespan="off",
        http=Http,
        ws=DirectSocket,
        ws_max_size=SOCKET_MESSAGE_BYTES,
        # A compressor for each open board would take more memory than all the rest.
        ws_per_message_deflate=False,
        log_config=None,
        # PROXY_COUNT and PUBLIC_URL say which to trust. uvicorn would trust any from loopback.
        proxy_headers=False,
        # Paths hold replay links, and in practice the token.
        access_log=False,
        timeout_keep_alive=120,
        timeout_graceful_shutdown=5,
    )
    server = _Server(config, tasks)

    def run() -> None:
        try:
            server.run([listener])
        finally:
            on_end()

    thread = threading.Thread(target=run, name="web", daemon=True)
    thread.start()
    try:
        yield
    finally:
        server.stop()
        thread.join()

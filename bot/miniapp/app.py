"""The Mini App as the web process serves it: the page's files and the API, under /app/."""

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Any

from starlette.middleware.exceptions import ExceptionMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import HTTPConnection, Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp
from starlette.websockets import WebSocketClose

from bot.client import Client
from bot.miniapp import questions
from bot.miniapp.api import Api, live_boards
from bot.miniapp.background import BackgroundWork
from bot.miniapp.calls import Call, Callers, Endpoint
from bot.miniapp.hub import Hub
from bot.miniapp.limits import RateLimiter
from bot.miniapp.lobby_api import LobbyApi
from bot.miniapp.puzzles import PuzzleApi
from bot.miniapp.reviews import ReviewApi
from bot.miniapp.sharing import Sharing
from bot.miniapp.sockets import Sockets
from bot.ui.board_links import PATH
from core.db.threads import Database

STATIC = Path(__file__).with_name("static")
TELEGRAM_WEB = " ".join(f"https://{host}.telegram.org" for host in ("web", "webk", "weba", "webz"))
FILE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; "
        f"frame-ancestors 'self' {TELEGRAM_WEB}"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    # Their names never change, so a browser has to ask whether it has the newest.
    "Cache-Control": "no-cache",
}


class MiniApp:
    """Serve its `routes`, keep `run()` going on the same event loop, and then `close()` it."""

    def __init__(
        self, token: str, api_url: str, address_of: Callable[[HTTPConnection], str | None]
    ) -> None:
        # The last is for background work, whose heartbeat must not wait behind requests.
        self._pools = db, slow_db, own_db = (
            Database("boards", 4),
            Database("hints", 1),
            Database("background", 1),
        )
        hub, limiter, callers = Hub(db), RateLimiter(), Callers(token, address_of)
        api = Api(hub, limiter, db, slow_db)
        lobby = LobbyApi(limiter, db, partial(Client, token, api_url), Sharing(slow_db))
        puzzles = PuzzleApi(limiter, db, lobby.ask_bot_name)
        reviews = ReviewApi(limiter, db, slow_db)
        self.run = BackgroundWork(hub, limiter, own_db).run

        def endpoint(handler: Callable[[Call], Awaitable[bytes | ASGIApp]]) -> ASGIApp:
            return Endpoint(handler, callers, limiter)

        get, post, match = ["GET"], ["POST"], f"{PATH}/api/matches/{{key}}"
        puzzle = f"{PATH}/api/puzzles/{{key}}"
        rules = f"{PATH}/api/rules/{{game}}"
        self.routes: list[BaseRoute] = [
            WebSocketRoute(f"{match}/socket", Sockets(hub, callers, limiter)),
            # The files below would take a socket for a request.
            WebSocketRoute(f"{PATH}/{{rest:path}}", WebSocketClose()),
            Route(f"{match}/moves", endpoint(api.move), methods=post),
            Route(f"{match}/events", endpoint(api.events), methods=get),
            Route(match, endpoint(api.state), methods=get),
            Route(f"{match}/log", _compressed(endpoint(api.log)), methods=get),
            Route(f"{match}/history", _compressed(endpoint(api.history)), methods=get),
            Route(f"{match}/quit", endpoint(api.cost_of_quitting), methods=get),
            Route(f"{match}/share", endpoint(lobby.share), methods=post),
            Route(f"{match}/hint", endpoint(api.hint), methods=post),
            Route(f"{match}/undo", endpoint(api.take_back), methods=post),
            Route(f"{match}/rematch", endpoint(lobby.rematch), methods=post),
            Route(f"{match}/review", _compressed(endpoint(reviews.review)), methods=get),
            Route(f"{match}/review", _compressed(endpoint(reviews.ask)), methods=post),
            Route(f"{match}/retry", _compressed(endpoint(reviews.retry)), methods=post),
            Route(f"{match}/lobby", endpoint(lobby.lobby), methods=get),
            Route(f"{match}/join", endpoint(lobby.join), methods=post),
            Route(f"{match}/leave", endpoint(lobby.leave), methods=post),
            Route(f"{match}/start", endpoint(lobby.start), methods=post),
            Route(f"{match}/ready", endpoint(lobby.ready), methods=post),
            Route(f"{match}/length", endpoint(lobby.set_length), methods=post),
            Route(f"{PATH}/api/matches", endpoint(lobby.play_computer), methods=post),
            Route(f"{PATH}/api/invitations", endpoint(lobby.invite), methods=post),
            Route(f"{PATH}/api/searches", endpoint(lobby.find), methods=post),
            Route(f"{PATH}/api/puzzles", _compressed(endpoint(puzzles.begin)), methods=post),
            Route(f"{puzzle}/moves", _compressed(endpoint(puzzles.move)), methods=post),
            Route(f"{puzzle}/solution", _compressed(endpoint(puzzles.give_up)), methods=post),
            Route(f"{puzzle}/share", endpoint(puzzles.share), methods=post),
            Route(f"{PATH}/api/stats", endpoint(api.stats), methods=get),
            Route(rules, _compressed(endpoint(api.rules)), methods=get),
            Route(f"{rules}/{{language}}/{{key}}.png", endpoint(api.rules_picture), methods=get),
            Route(f"{PATH}/api/home", endpoint(api.home), methods=get),
            Route(f"{PATH}/api/games/{{game}}/questions", endpoint(questions.answer), methods=post),
            Route(f"{PATH}/api/lesson", _compressed(endpoint(api.lesson)), methods=get),
            Route(f"{PATH}/api/page", _compressed(endpoint(api.page)), methods=get),
            *_files(),
        ]

    def close(self) -> None:
        for pool in self._pools:
            pool.close()


class _Files(StaticFiles):
    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        response.headers.update(FILE_HEADERS)
        return response


def _files() -> list[BaseRoute]:
    shell = _Files(directory=STATIC)

    async def index(request: Request) -> Response:
        return await shell.get_response("index.html", request.scope)

    async def to_index(request: Request) -> Response:
        query = request.url.query
        return RedirectResponse(f"{PATH}/?{query}" if query else f"{PATH}/")

    games = [
        Mount(f"{PATH}/static/games/{name}", _served(_Files(directory=board.static)))
        for name, board in live_boards().items()
    ]
    files = [Route(PATH, to_index), Route(f"{PATH}/", index), *games]
    return [*files, Mount(f"{PATH}/static", _served(shell))]


def _served(files: StaticFiles) -> ASGIApp:
    # It raises its 404s.
    return _compressed(ExceptionMiddleware(files))


def _compressed(app: ASGIApp) -> ASGIApp:
    """Never around a stream, which would keep a compressor's memory for as long as it lasts."""
    return GZipMiddleware(app, compresslevel=6)

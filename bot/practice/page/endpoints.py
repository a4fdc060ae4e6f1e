"""The page's files and its JSON endpoints."""

import contextlib
import secrets
from collections.abc import Awaitable, Callable
from pathlib import Path
from urllib.parse import quote

from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from bot.practice import mini_app
from bot.practice.api.endpoint import while_connected
from bot.practice.api.params import Params, read
from bot.practice.chats import Button, Json, User
from bot.practice.errors import ApiError
from bot.practice.inline import InlineQuery
from bot.practice.page import state
from bot.practice.page.guard import LocalOnly
from bot.practice.telegram import Telegram
from bot.practice.world import ANSWER_WITHIN

STATIC = Path(__file__).parent / "static"
LONGEST_POLL = 50

Action = Callable[[Params], Awaitable[Json | None]]


class Page:
    def __init__(self, telegram: Telegram) -> None:
        self.telegram = telegram
        # So that a page left open over a restart is never taken to be up to date.
        self._run = secrets.token_hex(4)
        # The query whose results each player was last shown.
        self._offered: dict[User, InlineQuery] = {}

    def mount(self, path: str) -> Mount:
        actions = [
            self.say,
            self.tap,
            self.follow,
            self.query,
            self.choose,
            self.share,
            self.launch,
            self.allow,
            self.player,
            self.ephemeral,
        ]
        routes = [
            Route("/state", self.state),
            Route("/files/{id}", self.file),
            *(Route(f"/{act.__name__}", _endpoint(act), methods=["POST"]) for act in actions),
            Mount("/", StaticFiles(directory=STATIC, html=True)),
        ]
        return Mount(path, routes=routes, middleware=[Middleware(LocalOnly)])

    async def state(self, request: Request) -> Response:
        """What one player sees, as soon as it differs from the version that the page has."""
        telegram, asked = self.telegram, request.query_params

        def changed() -> bool:
            return telegram.closed or self._version() != asked.get("since")

        with contextlib.suppress(ClientDisconnect):
            await while_connected(request, telegram.changes.until(changed, LONGEST_POLL))
        with telegram.lock:
            players, group = state.players(telegram), state.group(telegram)
            if telegram.closed or not players or not group:
                return PlainTextResponse("The practice chat is not running.", 503)
            viewer = next((p for p in players if str(p.id) == asked.get("viewer")), players[0])
            return JSONResponse(state.state(telegram, viewer, group) | {"version": self._version()})

    async def file(self, request: Request) -> Response:
        file = self.telegram.files.get(request.path_params["id"])
        if file is None:
            return PlainTextResponse("That file is gone.", 404)
        headers = {"Cache-Control": "private, max-age=86400, immutable"}
        if file.kind == "photo":
            # Browsers tell the kinds of picture apart by their bytes.
            return Response(file.content, headers=headers, media_type="image/png")
        headers["Content-Disposition"] = f"attachment; filename*=UTF-8''{quote(file.name, safe='')}"
        return Response(file.content, headers=headers, media_type="application/octet-stream")

    async def say(self, params: Params) -> None:
        chat = self.telegram.chat(params.number("chat"))
        replied = chat.messages.get(params.number("replyTo"))
        self.telegram.say(self._user(params), chat, params.text("text"), reply_to=replied)

    async def tap(self, params: Params) -> Json:
        """Press a button, and wait for as long as the bot may answer."""
        telegram = self.telegram
        message = telegram.chat(params.number("chat")).messages[params.number("key")]
        tap = telegram.tap(self._user(params), message, data=params.text("data"))
        await telegram.changes.until(lambda: tap.answer or telegram.closed, ANSWER_WITHIN)
        return {"answer": tap.answer and vars(tap.answer)}

    async def follow(self, params: Params) -> None:
        self.telegram.follow(self._user(params), params.text("url"))

    async def query(self, params: Params) -> Json:
        telegram = self.telegram
        query = telegram.query(self._user(params), params.number("chat"), params.text("text"))
        await telegram.changes.until(lambda: query.answer or telegram.closed, ANSWER_WITHIN)
        if query.answer is None:
            raise ValueError("The bot did not answer.")
        self._offered[query.user] = query
        return state.inline_answer(query.answer)

    async def choose(self, params: Params) -> None:
        self.telegram.choose(self._offered[self._user(params)], params.number("place"))

    async def share(self, params: Params) -> None:
        self.telegram.send_prepared(self._user(params), params.text("id"), params.number("chat"))

    async def launch(self, params: Params) -> Json:
        button = Button("", url=params.text("url"), web_app=params.text("webApp"))
        return mini_app.launch(self.telegram, self._user(params), button)._asdict()

    async def allow(self, params: Params) -> None:
        self.telegram.allow_writing(self._user(params))

    async def player(self, params: Params) -> None:
        user, name = self._user(params), params.text("name").strip()
        if not 0 < len(name) <= 128:
            raise ValueError("A name holds 1 to 128 characters.")
        if params.text("language") not in state.LANGUAGES:
            raise ValueError(f"Choose a language among {', '.join(state.LANGUAGES)}.")
        user.language_code = params.text("language")
        self.telegram.rename(user, name)

    async def ephemeral(self, params: Params) -> None:
        # Not "ignored": a bot that has seen them work would go on to post a hand in public.
        with self.telegram.changing():
            self.telegram.ephemeral.support = "honoured" if params.flag("on") else "refused"

    def _user(self, params: Params) -> User:
        return {user.id: user for user in state.players(self.telegram)}[params.number("user")]

    def _version(self) -> str:
        return f"{self._run}-{self.telegram.version}"


def _endpoint(action: Action) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        try:
            return JSONResponse(await action(await read(request)) or {})
        except KeyError:
            return PlainTextResponse("That player, chat or message is gone.", 404)
        except (ValueError, ApiError) as error:
            return PlainTextResponse(str(error), 400)

    return endpoint

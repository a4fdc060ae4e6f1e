"""What every call to the API goes through: login, limits, language and refusals."""

import logging
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.translation.trans_real import parse_accept_lang_header
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send
from telegram import User

from bot.miniapp import limits
from bot.miniapp.login import SCHEME, BadLogin, Login, OldLogin, log_in
from bot.miniapp.refusals import ApiWhy, explain
from bot.miniapp.state import Viewer, encode
from bot.ui.refusals import UserError
from bot.ui.text import language_of
from core.db.retry import DATABASE_ERRORS
from core.games.protocol import Json
from core.refusals import Refused

log = logging.getLogger(__name__)

HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
_REFUSAL_HEADERS = {
    HTTPStatus.UNAUTHORIZED: {"WWW-Authenticate": SCHEME},
    HTTPStatus.TOO_MANY_REQUESTS: {"Retry-After": "10"},
}


@dataclass
class Call:
    connection: HTTPConnection
    # Whom the limits count it against: a user, or else an address.
    caller: Hashable
    language: str
    login: Login | None = None
    bad_login: ApiWhy | None = None

    @property
    def key(self) -> str:
        return str(self.connection.path_params["key"])

    async def body(self) -> dict[str, Any]:
        assert isinstance(self.connection, Request), "a socket has messages instead"
        return await limits.read_body(self.connection)

    def viewer(self) -> Viewer:
        """Anyone may watch, but a player whose login fails must not be shown as a watcher."""
        if self.bad_login:
            raise Refused(self.bad_login)
        return Viewer(self.login.user.id if self.login else None, self.language)

    def user(self) -> User:
        if self.login is None:
            raise Refused(self.bad_login or ApiWhy.NO_LOGIN)
        return self.login.user

    def in_language(self, work: Callable[..., Json], *args: Any) -> bytes:
        with translation.override(self.language):
            return encode(work(*args))


@dataclass(frozen=True)
class Callers:
    """Tells who is calling."""

    token: str
    address_of: Callable[[HTTPConnection], str | None]

    def identify(self, connection: HTTPConnection, authorization: str | None) -> Call:
        bad_login = None
        if authorization:
            try:
                login = log_in(authorization, self.token)
            except BadLogin as error:
                bad_login = ApiWhy.OLD_LOGIN if isinstance(error, OldLogin) else ApiWhy.BAD_LOGIN
            else:
                code = login.user.language_code
                language = language_of(code) if code else _browser_language(connection)
                return Call(connection, login.user.id, language, login)
        address = self.address_of(connection)
        return Call(connection, address, _browser_language(connection), None, bad_login)


@dataclass(frozen=True)
class Endpoint:
    """Its handler gives JSON, or an app that answers by itself."""

    handler: Callable[[Call], Awaitable[bytes | ASGIApp]]
    callers: Callers
    limiter: limits.RateLimiter

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        call = self.callers.identify(request, request.headers.get("authorization"))
        try:
            self.limiter.spend(call.caller, limits.REQUESTS)
            answer = await self.handler(call)
            if isinstance(answer, bytes):
                answer = Response(answer, headers=HEADERS, media_type="application/json")
            await answer(scope, receive, send)
        except ClientDisconnect:
            pass
        except Exception as error:
            status, body = refusal_of(error, call.language)
            headers = HEADERS | _REFUSAL_HEADERS.get(status, {})
            await Response(encode(body), status, headers, "application/json")(scope, receive, send)


def refusal_of(error: Exception, language: str) -> tuple[HTTPStatus, dict[str, str]]:
    if isinstance(error, DATABASE_ERRORS):
        error = Refused(ApiWhy.UNAVAILABLE)
    if not isinstance(error, Refused | UserError):
        log.error("A call to the live board's API failed", exc_info=error)
        error = Refused(ApiWhy.FAULT)
    with translation.override(language):
        return explain(error)


def _browser_language(connection: HTTPConnection) -> str:
    wanted = parse_accept_lang_header(connection.headers.get("accept-language", ""))
    ours = (tag for tag, _ in wanted if tag.partition("-")[0] in dict(settings.LANGUAGES))
    return language_of(next(ours, None))

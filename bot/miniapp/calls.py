"""What every call to the API goes through: login, limits, language and refusals."""

import logging
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.translation.trans_real import parse_accept_lang_header
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send
from telegram import User

from bot.miniapp import limits
from bot.miniapp.login import SCHEME, BadLogin, Login, OldLogin, log_in
from bot.miniapp.refusals import ApiWhy, explain
from bot.miniapp.state import Viewer, encode
from bot.ui.languages import language_of
from bot.ui.refusals import UserError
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
    request: Request
    send: Send
    # Whom the limits count it against: a user, or else an address.
    caller: Hashable
    language: str
    login: Login | None = None
    bad_login: ApiWhy | None = None

    @property
    def key(self) -> str:
        return str(self.request.path_params["key"])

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
class Endpoint:
    """Its handler gives JSON, or None once it has answered by itself."""

    handler: Callable[[Call], Awaitable[bytes | None]]
    token: str
    limiter: limits.RateLimiter
    address_of: Callable[[Request], str | None]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        call = self._read(Request(scope, receive), send)
        if answer := await self._answer(call):
            await answer(scope, receive, send)

    def _read(self, request: Request, send: Send) -> Call:
        bad_login = None
        if authorization := request.headers.get("authorization"):
            try:
                login = log_in(authorization, self.token)
            except BadLogin as error:
                bad_login = ApiWhy.OLD_LOGIN if isinstance(error, OldLogin) else ApiWhy.BAD_LOGIN
            else:
                code = login.user.language_code
                language = language_of(code) if code else _browser_language(request)
                return Call(request, send, login.user.id, language, login)
        return Call(
            request, send, self.address_of(request), _browser_language(request), None, bad_login
        )

    async def _answer(self, call: Call) -> Response | None:
        try:
            self.limiter.spend(call.caller, limits.REQUESTS)
            body = await self.handler(call)
        except (Refused, UserError) as refusal:
            return _refusal(refusal, call.language)
        except DATABASE_ERRORS:
            return _refusal(Refused(ApiWhy.UNAVAILABLE), call.language)
        except ClientDisconnect:
            return None
        except Exception:
            log.exception("A call to the live board's API failed")
            return _refusal(Refused(ApiWhy.FAULT), call.language)
        return Response(body, headers=HEADERS, media_type="application/json") if body else None


def _refusal(refusal: Refused | UserError, language: str) -> Response:
    with translation.override(language):
        status, body = explain(refusal)
    headers = HEADERS | _REFUSAL_HEADERS.get(status, {})
    return Response(encode(body), status, headers, "application/json")


def _browser_language(request: Request) -> str:
    wanted = parse_accept_lang_header(request.headers.get("accept-language", ""))
    ours = (tag for tag, _ in wanted if tag.partition("-")[0] in dict(settings.LANGUAGES))
    return language_of(next(ours, None))

"""The API's refusals: a status, a code, and a reason in the caller's language."""

from collections.abc import Callable
from enum import StrEnum, auto
from http import HTTPStatus

from django.utils.translation import gettext

from bot.ui.refusals import UserError, refusal_text
from core.refusals import Refused, Why


class ApiWhy(StrEnum):
    BAD_LOGIN = auto()
    BAD_REQUEST = auto()
    FAULT = auto()
    NO_LOGIN = auto()
    NOT_FINISHED = auto()
    OLD_LOGIN = auto()
    TOO_FAST = auto()
    TOO_LARGE = auto()
    TOO_MANY_BOARDS = auto()
    UNAVAILABLE = auto()


_FORBIDDEN = (
    Why.ADMINS_OPEN,
    Why.BANNED,
    Why.CHALLENGE_FOR_ANOTHER,
    Why.FRIENDLY_ONLY,
    Why.GROUP_NOT_ALLOWED,
    Why.HAS_LEFT,
    Why.NOT_A_MEMBER,
    Why.NOT_SEATED,
    Why.NOT_THEIR_REMATCH,
    Why.PLAYER_NOT_ALLOWED,
)
_UNPROCESSABLE = (
    Why.ILLEGAL_MOVE,
    Why.NOT_YOUR_TURN,
    Why.CLOCK_OUT_OF_RANGE,
    Why.RATE_OUT_OF_RANGE,
    Why.BAD_LUCK,
)
# Any other is a conflict with how things stand.
_STATUSES: dict[str, HTTPStatus] = {
    ApiWhy.BAD_REQUEST: HTTPStatus.BAD_REQUEST,
    **dict.fromkeys((ApiWhy.NO_LOGIN, ApiWhy.BAD_LOGIN, ApiWhy.OLD_LOGIN), HTTPStatus.UNAUTHORIZED),
    **dict.fromkeys(_FORBIDDEN, HTTPStatus.FORBIDDEN),
    Why.NO_MATCH: HTTPStatus.NOT_FOUND,
    ApiWhy.TOO_LARGE: HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    **dict.fromkeys(_UNPROCESSABLE, HTTPStatus.UNPROCESSABLE_ENTITY),
    **dict.fromkeys((ApiWhy.TOO_FAST, ApiWhy.TOO_MANY_BOARDS), HTTPStatus.TOO_MANY_REQUESTS),
    ApiWhy.FAULT: HTTPStatus.INTERNAL_SERVER_ERROR,
    ApiWhy.UNAVAILABLE: HTTPStatus.SERVICE_UNAVAILABLE,
}
# Beside its own, those whose words in the chat speak of commands and buttons.
_REASONS: dict[str, Callable[[], str]] = {
    ApiWhy.BAD_LOGIN: lambda: gettext(
        "Telegram did not sign this login. Open the board from the chat."
    ),
    ApiWhy.BAD_REQUEST: lambda: gettext("This request needs %(shape)s."),
    ApiWhy.FAULT: lambda: gettext("Something went wrong on our side."),
    ApiWhy.NO_LOGIN: lambda: gettext("To play, open the board from Telegram."),
    ApiWhy.NOT_FINISHED: lambda: gettext("This match has not finished."),
    ApiWhy.OLD_LOGIN: lambda: gettext("This login has run out. Close the board and open it again."),
    ApiWhy.TOO_FAST: lambda: gettext("Not so fast, please. Try again in a minute."),
    ApiWhy.TOO_LARGE: lambda: gettext("A request may hold at most %(bytes)d bytes."),
    ApiWhy.TOO_MANY_BOARDS: lambda: gettext("You have %(boards)d boards open. Close one first."),
    ApiWhy.UNAVAILABLE: lambda: gettext("The server cannot answer just now. Try again shortly."),
    Why.NO_MATCH: lambda: gettext("There is no such match. Open the board from the chat."),
    Why.OLD_BUTTON: lambda: gettext("The match has moved on since then."),
    Why.SEATED_ELSEWHERE: lambda: gettext(
        "You already have a match of this game. Finish it first."
    ),
}


def explain(refusal: Refused | UserError) -> tuple[HTTPStatus, dict[str, str]]:
    if isinstance(refusal, UserError):
        return HTTPStatus.UNPROCESSABLE_ENTITY, {"code": "bad_terms", "reason": str(refusal)}
    own = _REASONS.get(refusal.why)
    reason = own() % refusal.facts if own else refusal_text(refusal)
    code = "stale_decision" if refusal.why == Why.OLD_BUTTON else refusal.why.value
    return _STATUSES.get(refusal.why, HTTPStatus.CONFLICT), {"code": code, "reason": reason}

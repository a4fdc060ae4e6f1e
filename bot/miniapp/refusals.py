"""The API's refusals: a status, a code, and a reason in the caller's language."""

import re
from collections.abc import Callable
from enum import StrEnum, auto
from http import HTTPStatus
from itertools import takewhile

from django.utils.translation import gettext

from bot.ui.refusals import UserError, refusal_text
from core.refusals import Refused, Why


class ApiWhy(StrEnum):
    BAD_LOGIN = auto()
    BAD_REQUEST = auto()
    FAULT = auto()
    NO_LOGIN = auto()
    NO_PAGE = auto()
    NO_PUZZLE = auto()
    NOT_FINISHED = auto()
    NOTHING_TO_SHARE = auto()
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
    **dict.fromkeys((Why.NO_MATCH, ApiWhy.NO_PUZZLE, ApiWhy.NO_PAGE), HTTPStatus.NOT_FOUND),
    ApiWhy.TOO_LARGE: HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    **dict.fromkeys(_UNPROCESSABLE, HTTPStatus.UNPROCESSABLE_ENTITY),
    **dict.fromkeys((ApiWhy.TOO_FAST, ApiWhy.TOO_MANY_BOARDS), HTTPStatus.TOO_MANY_REQUESTS),
    **dict.fromkeys((Why.REVIEWS_WAITING, Why.TOO_MANY_REVIEWS), HTTPStatus.TOO_MANY_REQUESTS),
    ApiWhy.FAULT: HTTPStatus.INTERNAL_SERVER_ERROR,
    ApiWhy.UNAVAILABLE: HTTPStatus.SERVICE_UNAVAILABLE,
}
# Beside its own, those that would say too little without the chat's commands and buttons.
_REASONS: dict[str, Callable[[], str]] = {
    ApiWhy.BAD_LOGIN: lambda: gettext(
        "Telegram did not sign this login. Open the board from the chat."
    ),
    ApiWhy.BAD_REQUEST: lambda: gettext("This request needs %(shape)s."),
    ApiWhy.FAULT: lambda: gettext("Something went wrong on our side."),
    ApiWhy.NO_LOGIN: lambda: gettext("To play, open the board from Telegram."),
    ApiWhy.NO_PAGE: lambda: gettext("The rules have no such page."),
    ApiWhy.NOT_FINISHED: lambda: gettext("This match has not finished."),
    ApiWhy.NO_PUZZLE: lambda: gettext(
        "There is no such puzzle. Open it again from the home screen."
    ),
    ApiWhy.NOTHING_TO_SHARE: lambda: gettext("Only a finished daily puzzle can be shared."),
    ApiWhy.OLD_LOGIN: lambda: gettext("This login has run out. Close the board and open it again."),
    ApiWhy.TOO_FAST: lambda: gettext("Not so fast, please. Try again in a minute."),
    ApiWhy.TOO_LARGE: lambda: gettext("A request may hold at most %(bytes)d bytes."),
    ApiWhy.TOO_MANY_BOARDS: lambda: gettext("You have %(boards)d boards open. Close one first."),
    ApiWhy.UNAVAILABLE: lambda: gettext("The server cannot answer just now. Try again shortly."),
    Why.BEING_FORGOTTEN: lambda: gettext(
        "You have asked to be forgotten. To play on, withdraw that request in the chat."
    ),
    Why.IN_A_FAST_DUEL: lambda: gettext(
        "You are already in a fast duel. Finish it first, or choose a slow clock."
    ),
    Why.NO_MATCH: lambda: gettext("There is no such match. Open the board from the chat."),
    Why.OLD_BUTTON: lambda: gettext("The match has moved on since then."),
    Why.PLAYER_NOT_ALLOWED: lambda: gettext(
        "This bot is for chosen groups. Use it in one of them first, or ask a member to invite you."
    ),
    Why.TERMS_CHANGED: lambda: gettext("The terms have changed. Read them, and try again."),
    Why.SEATED_ELSEWHERE: lambda: gettext(
        "You already have a match of this game. Finish it first."
    ),
}
_SENTENCE_END = re.compile(r"(?<=[.!?])(?= )|(?<=。)")
_COMMAND = re.compile(r"(?<![A-Za-z0-9/])/[a-z]")


def explain(refusal: Refused | UserError) -> tuple[HTTPStatus, dict[str, str]]:
    if isinstance(refusal, UserError):
        reason = _before_any_command(str(refusal))
        return HTTPStatus.UNPROCESSABLE_ENTITY, {"code": "bad_terms", "reason": reason}
    own = _REASONS.get(refusal.why)
    reason = own() % refusal.facts if own else _before_any_command(refusal_text(refusal))
    if refusal.why in (Why.OLD_BUTTON, Why.MATCH_OVER):
        reason = str(refusal.facts.get("reason", reason))
    code = "stale_decision" if refusal.why == Why.OLD_BUTTON else refusal.why.value
    return _STATUSES.get(refusal.why, HTTPStatus.CONFLICT), {"code": code, "reason": reason}


def _before_any_command(text: str) -> str:
    """The chat's refusals give the cause, and then what to type, which is of no use here."""
    return "".join(takewhile(lambda each: not _COMMAND.search(each), _SENTENCE_END.split(text)))

"""Logs that are safe to share: no token, no secret and no hand."""

import logging
import re
import sys
import threading
import traceback
from collections.abc import Iterator, Mapping
from copy import copy
from typing import Any

from django import db
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured, SuspiciousOperation

log = logging.getLogger(__name__)

# These tell of the surroundings or the code. Any other error may quote a value, such as a hand.
_HARMLESS = (
    *(OSError, db.OperationalError, db.InterfaceError, db.IntegrityError),
    *(AttributeError, ImportError, NameError, TypeError, ImproperlyConfigured, SuspiciousOperation),
)
# By name, or every command would begin by importing these libraries.
_HARMLESS_NAMES = {
    *("psycopg.OperationalError", "psycopg.InterfaceError", "psycopg.IntegrityError"),
    "telegram.error.TelegramError",
    "redis.exceptions.RedisError",
    "kombu.exceptions.OperationalError",
}
_PATTERNS = {
    # The token is part of every request's URL, which libraries put in their errors.
    re.compile(r"\d{3,}(?::|%3A)[\w-]{20,}"): "<token>",
    re.compile(r"\b[0-9a-f]{64}\b"): "<secret>",
    re.compile(r"(?<=://)[^/\s@]*:[^/\s]+(?=@)"): "<password>",
}


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        record = copy(record)
        error = record.exc_info[1] if record.exc_info else None
        if isinstance(record.args, Mapping):
            # Celery passes a failed task's error as text.
            record.args = {**record.args, "exc": _told(error)} if error else record.args
        elif record.args:
            record.args = tuple(_redacted(each) for each in record.args)
        message = record.getMessage()
        if error:
            message = message.replace(repr(error), _told(error))
        record.msg, record.args = message, None
        record.exc_text = "\n".join(reversed(list(_tracebacks(error)))) or None
        record.exc_info = None
        return without_secrets(super().format(record))


def without_secrets(text: str) -> str:
    for pattern, mask in _PATTERNS.items():
        text = pattern.sub(mask, text)
    for known in (
        settings.TELEGRAM_BOT_TOKEN,
        settings.TELEGRAM_WEBHOOK_SECRET,
        settings.SECRET_KEY,
    ):
        # Masking a short one would give it away, and spoil the words that hold it.
        if len(known) >= 8:
            text = text.replace(known, "<secret>")
    return text


def log_crashes() -> None:
    """Python would print them unfiltered."""

    def crashed(*exc_info: Any) -> None:
        log.critical("Nothing caught this error", exc_info=exc_info)

    sys.excepthook = crashed
    threading.excepthook = lambda end: crashed(end.exc_type, end.exc_value, end.exc_traceback)


def _redacted(value: object) -> object:
    return _told(value) if isinstance(value, BaseException) else value


def _told(error: BaseException) -> str:
    kinds = {f"{kind.__module__}.{kind.__name__}" for kind in type(error).__mro__}
    if not (isinstance(error, _HARMLESS) or kinds & _HARMLESS_NAMES):
        return f"{type(error).__name__} (its message is withheld)"
    # PostgreSQL's further lines quote the failing row.
    first_line = str(error).partition("\n")[0]
    return f"{type(error).__name__}: {first_line}"


def _tracebacks(error: BaseException | None) -> Iterator[str]:
    """The error's, then its causes'."""
    seen: set[int] = set()
    while error and id(error) not in seen:
        seen.add(id(error))
        frames = "".join(traceback.format_tb(error.__traceback__))
        yield f"Traceback (most recent call last):\n{frames}{_told(error)}"
        if isinstance(error, BaseExceptionGroup):
            for member in error.exceptions:
                yield from _tracebacks(member)
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)

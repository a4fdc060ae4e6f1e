"""Short messages that are heard once their transaction commits, and never if it rolls back.

PostgreSQL carries them between processes. On SQLite they stay within one.
"""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

from django.db import connection, transaction
from django.db.models import Model

from core.db.prepared import insert, save

if TYPE_CHECKING:
    from psycopg import AsyncConnection

CUT_OFF_MILLISECONDS = 5_000

_listeners: defaultdict[str, set[Callable[[str], object]]] = defaultdict(set)
_listeners_lock = threading.Lock()


def notify(channel: str, message: str = "") -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [channel, message])
    else:
        notify_here(channel, message)


def notify_here(channel: str, message: str = "") -> None:
    """Within this process, whatever the database."""
    transaction.on_commit(partial(_tell_listeners, channel, message))


@contextmanager
def listening_here(channel: str, listener: Callable[[str], object]) -> Iterator[None]:
    """It is called on the thread that commits."""
    with _listeners_lock:
        _listeners[channel].add(listener)
    try:
        yield
    finally:
        with _listeners_lock:
            _listeners[channel].remove(listener)


def save_and_notify(
    row: Model, *columns: str, news: tuple[str, str], adding: Sequence[Model] = ()
) -> None:
    """`news` is a channel and a message. On PostgreSQL all of it is one query."""
    if connection.vendor == "postgresql":
        save(row, *columns, notify=news, adding=adding)
    else:
        insert(adding)
        save(row, *columns)
        notify(*news)


async def connect() -> "AsyncConnection":
    """A connection to PostgreSQL for the event loop itself."""
    import psycopg  # noqa: PLC0415 (slow, and SQLite needs none of it)

    asked: dict[str, Any] = connection.get_connection_params() | {
        "autocommit": True,
        "cursor_factory": psycopg.AsyncClientCursor,
        "tcp_user_timeout": CUT_OFF_MILLISECONDS,
    }
    return await psycopg.AsyncConnection.connect(**asked)


def driver_error() -> type[Exception]:
    """What such a connection raises."""
    database: Any = connection
    error: type[Exception] = database.Database.Error
    return error


def _tell_listeners(channel: str, message: str) -> None:
    with _listeners_lock:
        for listener in _listeners[channel]:
            listener(message)

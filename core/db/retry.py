"""Errors after which the same work may well succeed."""

from collections.abc import Callable
from typing import TypeVar

from django.db import InterfaceError, OperationalError, connection

T = TypeVar("T")

# The database is away or was in a deadlock: the same work may well succeed later.
DATABASE_ERRORS = (OperationalError, InterfaceError)


def reconnecting(work: Callable[[], T]) -> T:
    """Tries once more on a new connection, which is cheaper than checking an idle one first."""
    try:
        return work()
    except DATABASE_ERRORS:
        connection.close()
        return work()

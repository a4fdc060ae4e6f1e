"""Errors after which the same work may well succeed."""

from django.db import InterfaceError, OperationalError

# The database is away or was in a deadlock: the same work may well succeed later.
DATABASE_ERRORS = (OperationalError, InterfaceError)

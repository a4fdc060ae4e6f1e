"""Dropping database connections behind their owners' backs."""

from django.db import OperationalError


def drop_connections(wrappers):
    for wrapper in wrappers:
        if wrapper.connection is None:
            continue
        if wrapper.vendor == "postgresql":
            _terminate(wrapper)
        else:
            wrapper.execute_wrappers.append(_Dropped(wrapper))


def _terminate(wrapper):
    pid = wrapper.connection.info.backend_pid
    with wrapper.Database.connect(**wrapper.get_connection_params()) as other:
        other.execute("SELECT pg_terminate_backend(%s, 30000)", [pid])


class _Dropped:
    """SQLite has no server to hang up, so every query fails until it has connected anew."""

    def __init__(self, wrapper):
        self._wrapper, self._dead = wrapper, wrapper.connection

    def __call__(self, execute, *query):
        if self._wrapper.connection is self._dead:
            raise OperationalError("the connection is lost")
        self._wrapper.execute_wrappers.remove(self)
        return execute(*query)

"""The event loop's own connection to PostgreSQL, on which it listens and makes quick writes.

It drives libpq's pipeline itself, since psycopg cannot run a query while it waits to be notified.
"""

import asyncio
from collections.abc import Callable, Sequence
from itertools import count
from typing import NamedTuple, NoReturn

import orjson
import psycopg
from django.db import DatabaseError
from psycopg.pq import ConnStatus, DiagnosticField, ExecStatus
from psycopg.pq.abc import PGconn, PGresult

PING_SECONDS = 5
MOST_PREPARED = 200
# A notification wakes every process that listens, so those of so long go together.
NOTIFY_SECONDS = 0.05
_NOTIFY = "SELECT pg_notify(each ->> 0, each ->> 1) FROM json_array_elements($1) each"
# Classes of SQLSTATE that blame the statement, and not the moment: data, constraints and syntax.
_FAULTS = (b"22", b"23", b"42")


class _Write(NamedTuple):
    sql: str
    values: list[bytes | None]
    done: asyncio.Future[bool]


class Link:
    """Writes that come while others are on their way go next, in one transaction."""

    def __init__(self, pg: PGconn, on_message: Callable[[str], None]) -> None:
        self._pg, self._socket, self._on_message = pg, pg.socket, on_message
        self._loop = asyncio.get_running_loop()
        self._lost: asyncio.Future[psycopg.Error | None] = self._loop.create_future()
        self._names: dict[str, bytes] = {}
        self._numbers = count()
        self._waiting: list[_Write] = []
        # What each result will be for: a write, or the statement that is being prepared.
        self._sent: list[_Write | str] = []
        self._results: list[PGresult] = []
        self._untold: list[tuple[str, str]] = []

    async def run(self) -> NoReturn:
        """Until the connection is lost. It passes on no message that it sent itself."""
        self._pg.enter_pipeline_mode()
        self._loop.add_reader(self._socket, self._guarded, self._receive)
        try:
            while not self._lost.done():
                # A link that was cut looks like a quiet one until something is sent.
                if not self._sent:
                    self.write("SELECT", ())
                await asyncio.wait([self._lost], timeout=PING_SECONDS)
            raise psycopg.OperationalError(str(self._lost.result()))
        finally:
            self._drop(None)

    def write(self, sql: str, values: Sequence[object]) -> asyncio.Future[bool]:
        """True once the statement has met a row and is committed. False promises nothing."""
        done: asyncio.Future[bool] = self._loop.create_future()
        if self._lost.done():
            done.set_result(False)
        else:
            self._waiting.append(_Write(sql, list(map(_as_text, values)), done))
            self._guarded(self._send)
        return done

    def notify(self, channel: str, message: str) -> None:
        """In a moment, unless the link is lost first."""
        if not self._untold:
            self._loop.call_later(NOTIFY_SECONDS, self._tell)
        self._untold.append((channel, message))

    def _tell(self) -> None:
        untold, self._untold = self._untold, []
        self.write(_NOTIFY, [untold])

    def _send(self) -> None:
        if self._sent or not self._waiting:
            return
        for write in self._waiting:
            if write.sql not in self._names and len(self._names) < MOST_PREPARED:
                self._names[write.sql] = b"link%d" % next(self._numbers)
                self._pg.send_prepare(self._names[write.sql], write.sql.encode())
                self._sent.append(write.sql)
            if name := self._names.get(write.sql):
                self._pg.send_query_prepared(name, write.values)
            else:
                self._pg.send_query_params(write.sql.encode(), write.values)
            self._sent.append(write)
        self._waiting = []
        self._pg.pipeline_sync()
        self._flush()

    def _flush(self) -> None:
        if self._pg.flush():
            self._loop.add_writer(self._socket, self._guarded, self._flush_more)

    def _flush_more(self) -> None:
        self._loop.remove_writer(self._socket)
        self._flush()

    def _receive(self) -> None:
        pg = self._pg
        pg.consume_input()
        while self._sent and not pg.is_busy():
            if pg.status == ConnStatus.BAD:
                raise psycopg.OperationalError(pg.get_error_message())
            if (result := pg.get_result()) is None:
                continue
            if result.status == ExecStatus.PIPELINE_SYNC:
                self._settle()
            else:
                self._results.append(result)
        while heard := pg.notifies():
            if heard.be_pid != pg.backend_pid:
                self._on_message(heard.extra.decode())
        self._send()

    def _settle(self) -> None:
        sent, results, self._sent, self._results = self._sent, self._results, [], []
        # A commit that fails gives one result more.
        committed = all(result.status != ExecStatus.FATAL_ERROR for result in results)
        for step, result in zip(sent, results, strict=False):
            if isinstance(step, str):
                if result.status != ExecStatus.COMMAND_OK:
                    del self._names[step]
            elif step.done.cancelled():
                pass
            elif (result.error_field(DiagnosticField.SQLSTATE) or b"").startswith(_FAULTS):
                # Without its details, which may quote a hand.
                message = result.error_field(DiagnosticField.MESSAGE_PRIMARY) or b""
                step.done.set_exception(DatabaseError(message.decode(errors="replace")))
            else:
                step.done.set_result(committed and bool(result.command_tuples))

    def _guarded(self, step: Callable[[], None]) -> None:
        try:
            step()
        except psycopg.Error as error:
            self._drop(error)

    def _drop(self, error: psycopg.Error | None) -> None:
        if self._lost.done():
            return
        self._lost.set_result(error)
        self._loop.remove_reader(self._socket)
        self._loop.remove_writer(self._socket)
        for step in (*self._sent, *self._waiting):
            if isinstance(step, _Write) and not step.done.done():
                step.done.set_result(False)


def _as_text(value: object) -> bytes | None:
    """JSON spells numbers, truths and times as PostgreSQL reads them, and quickest."""
    if value is None:
        return None
    if isinstance(value, str):
        return value.encode()
    return orjson.dumps(value, list, orjson.OPT_NON_STR_KEYS).strip(b'"')

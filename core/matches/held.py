"""Live matches held in memory, so that a usual change takes one statement and no read.

A held match is only a guess. Its write is checked against the stamp that PostgreSQL itself
puts on each version of a row, so no writer has to tell anyone, and nothing unchecked is shown.
"""

import json
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple, TypeVar

from django.db import connection
from django.db.models import Model
from django.utils import timezone

from core.db.prepared import columns_of
from core.matches import changes
from core.models import Match, Move, Status, Transfer
from core.models.locks import locked_match, unlocked_match
from core.refusals import Refused

T = TypeVar("T")

MOST_HELD = 5_000

# Leases are renewed every few seconds, so a seat is stamped by its other columns.
_AROUND = """
    SELECT string_agg(
        concat(g.xmin, g.ctid, p.xmin, p.ctid, to_jsonb(s) - 'board_open_until'), ''
        ORDER BY s.number
    ) AS stamp,
    string_agg(coalesce((s.board_open_until > %(now)s)::text, 'unused'), ' ' ORDER BY s.number)
        AS boards,
    array_agg(s.board_open_until ORDER BY s.number) AS leases
    FROM core_match m JOIN core_group g ON g.id = m.group_id JOIN core_seat s ON s.match_id = m.id
    LEFT JOIN core_player p ON p.id = s.player_id WHERE m.id = %(id)s
"""
_STAMP = "md5(concat(m.xmin, m.ctid, extract(epoch FROM m.changed_at), around.stamp))"
_CHECK = f"{_STAMP} = %(stamp)s AND around.boards = %(boards)s"


class _Held(NamedTuple):
    match: Match
    stamp: str


class _NeedsLock(Exception):
    pass


# The one that has waited longest comes first.
_held: dict[int, _Held] = {}
_keeping = threading.Lock()


def change(match_id: int, work: Callable[[Match], T]) -> T:
    """As `work` on a `locked_match`. It may be run up to three times, of which one is stored.

    It needs no lock if it only publishes the match and adds moves and transfers.
    """
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        # A refusal too is believed only under the lock.
        with suppress(_NeedsLock, Refused):
            for find in _take, _read:
                if held := find(match_id):
                    match = held.match
                    match.note_stored()
                    with connection.execute_wrapper(_only_reads), changes.unsaved(match) as rows:
                        result = work(match)
                    if _write(held, rows):
                        return result
    with locked_match(match_id) as match:
        return work(match)


def _take(match_id: int) -> _Held | None:
    """It is put back only once it is stored, so a change that fails leaves nothing behind."""
    with _keeping:
        return _held.pop(match_id, None)


def _read(match_id: int) -> _Held | None:
    # The stamp first: if a write comes between, the check then fails.
    sql = f"SELECT {_STAMP} FROM core_match m, ({_AROUND}) around WHERE m.id = %(id)s"
    found = _row(sql, id=match_id, now=timezone.now())
    match = unlocked_match(match_id)
    return _Held(match, found[0]) if found and match and match.status == Status.LIVE else None


def _only_reads(execute: Callable[..., Any], sql: str, *more: Any) -> Any:
    if not sql.startswith("SELECT") or "pg_notify" in sql:
        raise _NeedsLock
    return execute(sql, *more)


def _write(held: _Held, rows: Sequence[Model]) -> bool:
    """False if anything held has been written since it was read, or if nothing is to write."""
    match, now = held.match, timezone.now()
    changed = {name: vars(match)[name] for name in match.changed_columns()}
    if not changed:
        return False
    new: dict[str, Any] = {"match": changed}
    for row in rows:
        values = {name: vars(row)[name] for name in columns_of(type(row))}
        new.setdefault(row._meta.db_table, []).append(values)
    leases = (seat.board_open_until for seat in match.seated)
    saved = _row(
        _statement(tuple(changed), Transfer._meta.db_table in new),
        id=match.pk,
        now=now,
        stamp=held.stamp,
        boards=" ".join(str(until > now).lower() if until else "unused" for until in leases),
        new=json.dumps(new, default=datetime.isoformat),
        message=changes.message_of(match, "version" in changed),
    )
    if saved:
        for seat, until in zip(match.seated, saved[1], strict=True):
            seat.board_open_until = until
        _keep(_Held(_copy(match), saved[0]))
    return bool(saved)


@cache
def _statement(changed: tuple[str, ...], pays: bool) -> str:
    inserts = ""
    for model in (Move, Transfer) if pays else (Move,):
        table, names = model._meta.db_table, _quoted(columns_of(model))
        inserts += f""", new_{table} AS (
            INSERT INTO {table} ({names}) SELECT {names}
            FROM saved, jsonb_populate_recordset(NULL::{table}, %(new)s::jsonb -> '{table}')
        )"""
    return f"""
        WITH saved AS (
            UPDATE core_match m SET ({_quoted(changed)}) = (
                SELECT {_quoted(changed)}
                FROM jsonb_populate_record(NULL::core_match, %(new)s::jsonb -> 'match')
            )
            FROM ({_AROUND}) around WHERE m.id = %(id)s AND {_CHECK}
            RETURNING {_STAMP}, around.leases, pg_notify('{changes.CHANNEL}', %(message)s)
        ){inserts}
        SELECT * FROM saved
    """


def _quoted(names: Sequence[str]) -> str:
    return ", ".join(f'"{name}"' for name in names)


def _row(sql: str, **values: Any) -> Any:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return cursor.fetchone()


def _copy(match: Match) -> Match:
    """The caller may do as it likes with its own. Of related rows, only the stamped are kept."""
    own = copy(match)
    own._state.fields_cache = {"group": match.group}
    own.seated = [copy(seat) for seat in match.seated]
    for seat in own.seated:
        seat._state.fields_cache = {"match": own, "player": seat.player}
    return own


def _keep(held: _Held) -> None:
    with _keeping:
        _held[held.match.pk] = held
        if len(_held) > MOST_HELD:
            del _held[next(iter(_held))]

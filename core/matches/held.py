"""Changing a match that is held in memory: on the event loop, with no lock and no read.

A held match is only a guess, so its write is checked against the row, and nothing is shown first.
"""

import json
import os
import re
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from itertools import chain, count
from typing import NoReturn, TypeVar

from django.core.exceptions import SynchronousOnlyOperation
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model

from core.db.listener import Listener
from core.db.notifications import notify_here
from core.db.prepared import columns_of
from core.db.threads import Database
from core.matches import changes
from core.models import Match
from core.refusals import Refused

T = TypeVar("T")

# Whoever changes a match or its seats publishes it, or else writes only columns that are here.
# A restore takes the version back, but not to the same `changed_at`.
_CHECKED: tuple[str, ...] = (
    "version",
    "changed_at",
    "reminded",
    "failures",
    "set_aside_at",
    *changes.CLOCK_COLUMNS,
)


class Writer:
    """Keep `follow` going on the same event loop."""

    def __init__(self, db: Database) -> None:
        self._db, self._listener = db, Listener(changes.CHANNEL, changes.BOARDS_CHANNEL)
        self._on_postgresql = connection.vendor == "postgresql"

    async def follow(
        self, on_change: Callable[[changes.Change], None], on_connect: Callable[[], None]
    ) -> NoReturn:
        """As `changes.follow`, with those that no chat shows. Its own may be left out."""

        def hear(message: str) -> None:
            if message:
                on_change(changes.read(message))

        await self._listener.run(hear, on_connect)

    async def change(self, match: Match, work: Callable[[Match], T]) -> T | None:
        """Stores what `work` makes of the match, if it only publishes and adds moves and transfers.

        Unless it gives a result, the match is spoilt: drop it, and do the work on a `locked_match`.
        """
        # Django's refusal to query on an event loop is what stops work that needs more.
        if os.environ.get("DJANGO_ALLOW_ASYNC_UNSAFE"):
            return None
        now, was = vars(match), vars(match).copy()
        try:
            with changes.unsaved(match) as rows:
                result = work(match)
        except (SynchronousOnlyOperation, Refused):
            # A refusal too is believed only under the lock.
            return None
        if not (changed := tuple([n for n in columns_of(Match) if now[n] is not was[n]])):
            return None
        values = [now[name] for name in changed] + [was[name] for name in ("id", *_CHECKED)]
        added = [[getattr(row, name) for name in columns_of(type(row))] for row in rows]
        models, news = tuple(map(type, rows)), changes.news_of(match, "version" in changed)
        if not self._on_postgresql:
            steps = zip(_steps(changed, models), [values, *added], strict=True)
            stored = await self._db(_write_in_steps, list(steps), news)
        elif link := self._listener.link:
            stored = await link.write(_statement(changed, models), list(chain(values, *added)))
            if stored:
                link.notify(*news)
        else:
            stored = False
        return result if stored else None


@lru_cache(maxsize=256)
def _steps(changed: tuple[str, ...], added: tuple[type[Model], ...]) -> list[str]:
    """The checked update and each insert, as SQLite takes them."""
    setting = ", ".join(f'"{name}" = ?' for name in changed)
    check = "".join(f' AND "{name}" IS ?' for name in _CHECKED)
    steps = [f"UPDATE core_match SET {setting} WHERE id = ?{check}"]
    for model in added:
        names, blanks = '", "'.join(columns_of(model)), ", ".join("?" * len(columns_of(model)))
        steps.append(f'INSERT INTO {model._meta.db_table} ("{names}") SELECT {blanks}')
    return steps


@lru_cache(maxsize=256)
def _statement(changed: tuple[str, ...], added: tuple[type[Model], ...]) -> str:
    """The same steps as one statement of PostgreSQL's."""
    update, *inserts = _steps(changed, added)
    *earlier, last = (
        update.replace(" IS ", " IS NOT DISTINCT FROM "),
        *(f"{insert} FROM step0" for insert in inserts),
    )
    steps = ", ".join(f"step{n} AS ({step} RETURNING 1)" for n, step in enumerate(earlier))
    numbers = count(1)
    return re.sub(r"\?", lambda _: f"${next(numbers)}", f"WITH {steps} " * bool(steps) + last)


def _write_in_steps(steps: Sequence[tuple[str, Sequence[object]]], news: tuple[str, str]) -> bool:
    """On SQLite's own connection, since Django's layers would take longer than the commit."""
    django = connections[DEFAULT_DB_ALIAS]
    django.ensure_connection()
    with django.wrap_database_errors, django.connection as sqlite:
        sqlite.execute("BEGIN IMMEDIATE")
        for sql, values in steps:
            # Only the first can find no row.
            if not sqlite.execute(sql, list(map(_for_sqlite, values))).rowcount:
                return False
    channel, message = news
    # The boards of this process are shown it by the caller, and beat has only to wake.
    notify_here(channel, message if channel == changes.CHANNEL else "")
    return True


def _for_sqlite(value: object) -> object:
    if isinstance(value, datetime):
        return str(value.astimezone(UTC).replace(tzinfo=None))
    return json.dumps(value) if isinstance(value, (dict, list)) else value

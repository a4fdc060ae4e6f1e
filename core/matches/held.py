"""Changing a match that is held in memory: on the event loop, with no lock and no read.

A held match is only a guess, so its write is checked against the row, and nothing is shown first.
"""

import os
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NoReturn, TypeVar

from django.core.exceptions import SynchronousOnlyOperation
from django.db import connection, transaction
from django.db.models import Model, QuerySet

from core.db.link import Listener
from core.db.notifications import notify
from core.db.prepared import columns_of, insert, prepared, save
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
        await self._listener.run(lambda message: on_change(changes.read(message)), on_connect)

    async def change(self, match: Match, work: Callable[[Match], T], for_chat: bool) -> T | None:
        """Stores what `work` makes of the match, if it only publishes and adds moves and transfers.

        Unless it gives a result, the match is spoilt: drop it, and do the work on a `locked_match`.
        """
        # Django's refusal to query on an event loop is what stops work that needs more.
        if os.environ.get("DJANGO_ALLOW_ASYNC_UNSAFE"):
            return None
        match.note_stored()
        now = vars(match)
        expected = [now[name] for name in ("id", *_CHECKED)]
        try:
            with changes.unsaved(match) as rows:
                result = work(match)
        except (SynchronousOnlyOperation, Refused):
            # A refusal too is believed only under the lock.
            return None
        if not (changed := tuple(match.changed_columns())):
            return None
        channel = changes.CHANNEL if for_chat else changes.BOARDS_CHANNEL
        told = channel, changes.message_of(match, "version" in changed)
        if not self._on_postgresql:
            stored = await self._db(_write_in_steps, match, expected, changed, rows, told)
        elif link := self._listener.link:
            values = [*(now[name] for name in changed), *expected, *told]
            values += (vars(row)[name] for row in rows for name in columns_of(type(row)))
            stored = await link.write(_statement(changed, *map(type, rows)), values)
        else:
            stored = False
        return result if stored else None


@lru_cache(maxsize=256)
def _statement(changed: tuple[str, ...], *added: type[Model]) -> str:
    setting = ", ".join(f'"{name}" = {{}}' for name in changed)
    check = "".join(f' AND "{name}" IS NOT DISTINCT FROM {{}}' for name in _CHECKED)
    sql = f"WITH saved AS (UPDATE core_match SET {setting} WHERE id = {{}}{check} "
    sql += "RETURNING pg_notify({}, {}))"
    for place, model in enumerate(added):
        names = [f'"{name}"' for name in columns_of(model)]
        sql += f", added{place} AS (INSERT INTO {model._meta.db_table} ({', '.join(names)}) "
        sql += f"SELECT {', '.join(['{}'] * len(names))} FROM saved)"
    return sql.format(*(f"${n + 1}" for n in range(sql.count("{}")))) + " SELECT FROM saved"


def _write_in_steps(
    match: Match,
    expected: Sequence[object],
    changed: Sequence[str],
    rows: Sequence[Model],
    told: tuple[str, str],
) -> bool:
    """For SQLite, whose transactions run one at a time."""
    with transaction.atomic():
        if _checked(match.pk) != [tuple(expected)]:
            return False
        save(match, *changed)
        for _, alike in groupby(rows, type):
            insert(list(alike))
        notify(*told)
    return True


@prepared
def _checked(match_id: int) -> QuerySet[Match, tuple[object, ...]]:
    return Match.objects.filter(pk=match_id).values_list("id", *_CHECKED)

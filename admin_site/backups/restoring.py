"""Filling a new database from a backup: all of it, or none."""

import gzip
import json
import zlib
from collections.abc import Iterator
from itertools import groupby, islice
from typing import IO, Any

from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from admin_site.backups import tables
from admin_site.backups.tables import BadBackup
from bot import posts
from bot.models import Post

BATCH = 2000
# Migrations fill none of these, so a row in one means that the database has been used.
SIGNS_OF_USE = ("core_player", "core_group", "auth_user")
DAMAGED = "The backup is damaged or cut short, so nothing was restored."


class Backup:
    def __init__(self, file: IO[bytes]) -> None:
        self._lines = _lines(file)
        try:
            heading = next(self._lines, None)
        except BadBackup:
            heading = None
        if not isinstance(heading, dict) or heading.get("format") != tables.FORMAT:
            raise BadBackup("This is no file that `dragonbowl backup` made.")
        self.secret_key: str = heading["secret_key"]
        self.made_at: str = heading["made_at"]
        self._steps: list[tables.Step] = [(app, name) for app, name in heading["migrations"]]

    def restore(self) -> int:
        """Loads it as of its own version, then upgrades it. Returns the number of rows."""
        self._make_tables()
        models = tables.tables_after(self._steps)
        try:
            with transaction.atomic():
                connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), [*models]))
                rows = self._load(models)
                with connection.cursor() as cursor:
                    for sql in connection.ops.sequence_reset_sql(no_style(), [*models.values()]):
                        cursor.execute(sql)
        except (DataError, IntegrityError) as error:
            cause = str(error).partition("\n")[0]
            raise BadBackup(f"A row does not fit ({cause}), so nothing was restored.") from None
        call_command("migrate", verbosity=0, skip_checks=True)
        # The chats may show moves made after the backup.
        posts.redraw(Post.objects.all(), frame="", picture="")
        return rows

    def _make_tables(self) -> None:
        executor = MigrationExecutor(connection)
        if not set(self._steps) <= set(executor.loader.graph.nodes):
            raise BadBackup("A newer Dragonbowl made this backup: upgrade this one first.")
        with connection.cursor() as cursor:
            for table in set(SIGNS_OF_USE) & set(connection.introspection.table_names()):
                cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
                if cursor.fetchone():
                    raise BadBackup("The database is in use, and is left alone: name a new one.")
        applied = set(tables.applied_steps())
        if not applied <= set(self._steps):
            raise BadBackup("The backup is older than this database's tables: name a new one.")
        # Only the last ones: Django takes an earlier step as a request to go back to it.
        nodes = executor.loader.graph.node_map
        earlier = {parent.key for step in self._steps for parent in nodes[step].parents}
        executor.migrate(sorted(set(self._steps) - earlier - applied))

    def _load(self, models: dict[str, type[Model]]) -> int:
        rows, mark = 0, dict[str, Any]()
        for are_rows, lines in groupby(self._lines, lambda line: isinstance(line, list)):
            if are_rows:
                rows += _insert(models[mark["table"]], mark["columns"], lines)
            else:
                *_, mark = lines
        if mark != {"rows": rows}:
            raise BadBackup(DAMAGED)
        return rows


def _lines(file: IO[bytes]) -> Iterator[Any]:
    try:
        with gzip.open(file, "rt", encoding="ascii") as text:
            yield from map(json.loads, text)
    except (OSError, EOFError, ValueError, zlib.error):
        raise BadBackup(DAMAGED) from None


def _insert(model: type[Model], names: list[str], rows: Iterator[list[Any]]) -> int:
    """In plain SQL, because the ORM would stamp some rows with the time of now."""
    quoted = connection.ops.quote_name
    fields = [tables.columns(model)[name] for name in names]
    columns = ", ".join(quoted(str(field.column)) for field in fields)
    slots = ", ".join(["%s"] * len(fields))
    sql = f"INSERT INTO {quoted(model._meta.db_table)} ({columns}) VALUES ({slots})"
    count = 0
    with connection.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(sql, [[*map(tables.for_database, fields, row)] for row in batch])
            count += len(batch)
    return count

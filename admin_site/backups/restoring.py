"""Filling a new database from a backup: all of it, or none."""

from collections.abc import Iterator
from itertools import groupby, islice
from typing import IO, Any

from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Field, Model

from admin_site.backups import reading, tables
from admin_site.backups.tables import BadBackup
from admin_site.running import preparation
from bot.messages import posts
from bot.models import Post
from core.announcements import recipients

BATCH = 2000
# Migrations fill none of these, so a row in one means that the database has been used.
SIGNS_OF_USE = ("core_player", "core_group", "auth_user")
# What Python and Django raise for a table, column or value of the wrong name or kind.
MISFITS = (LookupError, TypeError, ValueError, OverflowError, RecursionError, ValidationError)


class Backup:
    def __init__(self, file: IO[bytes]) -> None:
        self._lines = reading.lines(file)
        heading = next(self._lines, None)
        if not isinstance(heading, dict) or heading.get("format") != tables.FORMAT:
            raise BadBackup(reading.FOREIGN)
        match heading:
            case {"secret_key": str(key), "made_at": str(made_at), "migrations": [*steps]} if (
                key and steps and all(map(_is_step, steps))
            ):
                self.secret_key, self.made_at = key, made_at
                self._steps: list[tables.Step] = [(app, name) for app, name in steps]
            case _:
                raise BadBackup("The backup's heading is damaged, so nothing was restored.")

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
        recipients.doubt_waiting()
        # Some may have been ended since, for good.
        Session.objects.all().delete()
        return rows

    def _make_tables(self) -> None:
        preparation.prepare_if_new()
        executor = MigrationExecutor(connection)
        if not set(self._steps) <= set(executor.loader.graph.nodes):
            raise BadBackup("A newer Dragonbowl made this backup: upgrade this one first.")
        with connection.cursor() as cursor:
            for table in set(SIGNS_OF_USE) & set(connection.introspection.table_names()):
                cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
                if cursor.fetchone():
                    raise BadBackup("The database is in use, and is left alone: name a new one.")
        nodes = executor.loader.graph.node_map
        earlier = {parent.key for step in self._steps for parent in nodes[step].parents}
        if not earlier <= set(self._steps):
            raise BadBackup("The backup's list of migrations has gaps, so nothing was restored.")
        applied = set(tables.applied_steps())
        if not applied <= set(self._steps):
            raise BadBackup("The backup is older than this database's tables: name a new one.")
        # Only the last ones: Django takes an earlier step as a request to go back to it.
        executor.migrate(sorted(set(self._steps) - earlier - applied))

    def _load(self, models: dict[str, type[Model]]) -> int:
        rows, mark, seen = 0, dict[str, Any](), set[str]()
        for are_rows, lines in groupby(self._lines, lambda line: isinstance(line, list)):
            try:
                if are_rows:
                    rows += _insert(models[mark["table"]], mark["columns"], lines)
                else:
                    for mark in lines:
                        seen.add(dict(mark).get("table", ""))
            except MISFITS:
                # The error itself may quote a value, such as a hand.
                raise BadBackup(
                    f"A table or value after row {rows} does not fit, so nothing was restored."
                ) from None
        if mark != {"rows": rows} or not seen >= set(models):
            raise BadBackup(reading.DAMAGED)
        return rows


def _is_step(step: object) -> bool:
    return isinstance(step, list) and [type(part) for part in step] == [str, str]


def _insert(model: type[Model], names: list[str], rows: Iterator[list[Any]]) -> int:
    """In plain SQL, because the ORM would stamp some rows with the time of now."""
    quoted = connection.ops.quote_name
    known = tables.columns(model)
    if sorted(names) != sorted(known):
        raise LookupError("These are not the table's columns.")
    fields = [known[name] for name in names]
    columns = ", ".join(quoted(str(field.column)) for field in fields)
    slots = ", ".join(["%s"] * len(fields))
    sql = f"INSERT INTO {quoted(model._meta.db_table)} ({columns}) VALUES ({slots})"
    count = 0
    with connection.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(sql, [_values(fields, row) for row in batch])
            count += len(batch)
    return count


def _values(fields: "list[Field[Any, Any]]", row: list[Any]) -> list[Any]:
    return [tables.for_database(field, value) for field, value in zip(fields, row, strict=True)]

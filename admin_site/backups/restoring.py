"""Filling a new database from a backup: all of it, or none."""

from collections.abc import Iterator
from itertools import groupby
from typing import IO, Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Field, Model, Q

from admin_site import environment
from admin_site.backups import reading, tables
from admin_site.backups.reading import Line
from admin_site.backups.tables import BadBackup
from admin_site.running import preparation
from bot.messages import tracking
from bot.models import TournamentMessage, TrackedMessage
from core import restored_matches
from core.models import Group
from core.moderation import announcements
from core.puzzles import in_groups

# Rows are sent together up to this size, which bounds the memory that a restore takes.
BATCH_BYTES = 2**20
# Migrations fill none of these, so a row in one means that the database has been used.
SIGNS_OF_USE = ("core_player", "core_group", "auth_user")
# What Python and Django raise for a table, column or value of the wrong name or kind.
MISFITS = (LookupError, TypeError, ValueError, OverflowError, RecursionError, ValidationError)


class Backup:
    def __init__(self, file: IO[bytes]) -> None:
        self._lines = reading.lines(file)
        heading, _ = next(self._lines, (None, 0))
        if not isinstance(heading, dict) or heading.get("format") != tables.FORMAT:
            raise BadBackup(reading.FOREIGN)
        match heading:
            case {"secret_key": str(key), "made_at": str(made_at), "migrations": [*steps]} if (
                key and steps and all(map(_is_step, steps))
            ):
                self.secret_key, self.made_at = key, made_at
                self._practice = heading.get("practice")
                self._steps: list[tables.Step] = [(app, name) for app, name in steps]
            case _:
                raise BadBackup("The backup's heading is damaged, so nothing was restored.")

    def restore(self, new_key: bool = False, moving: bool = False) -> int:
        """Loads it as of its own version, then upgrades it. Returns the number of rows.

        All in one transaction, from the first table on. `moving` says that nothing has happened
        since the backup was taken.
        """
        if self._practice is not None:
            _check_kind(bool(self._practice))
        # Practice shares its folder's key with the real database, which depends on it.
        other_key = self.secret_key != settings.SECRET_KEY and not (new_key or settings.PRACTICE)
        if other_key:
            self._use_key()
        preparation.prepare_if_new()
        # SQLite alters tables only with its checks off, and cannot turn them off in a transaction.
        with connection.constraint_checks_disabled(), transaction.atomic():
            rows = self._fill_tables(self._make_tables())
            _upgrade()
            if self._practice is None:
                _check_kind(_looks_like_practice())
            if not moving:
                restored_matches.take_stakes_off()
                announcements.doubt_waiting()
                in_groups.doubt_today()
            # The chats may show moves made after the backup.
            tracking.redraw(TrackedMessage.objects.all(), frame="", picture="")
            TournamentMessage.objects.update(shown_version=0)
            if other_key:
                # Before the commit: an empty database suits any key, and a full one only its own.
                environment.replace_secret_key(settings.DRAGONBOWL_HOME, self.secret_key)
        return rows

    def _use_key(self) -> None:
        if environment.setting("SECRET_KEY"):
            raise BadBackup(
                "SECRET_KEY is not the backup's, and bans depend on it: "
                "`gunzip -c FILE | head -c 300` shows the one to set. Or add --new-key."
            )
        # An upgrade may make keyed hashes.
        settings.SECRET_KEY = self.secret_key

    def _make_tables(self) -> dict[str, type[Model]]:
        executor = MigrationExecutor(connection, _check_rows)
        executor.loader = tables.history()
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
        models = tables.tables_after(self._steps)
        if applied:
            # Only the last ones: Django takes an earlier step as a request to go back to it.
            if last := sorted(set(self._steps) - earlier - applied):
                executor.migrate(last)
            return models
        # Going through each migration would take seconds, and end in the same tables.
        with connection.schema_editor() as editor:
            for model in models.values():
                if not model._meta.auto_created:
                    editor.create_model(model)
        for app, name in self._steps:
            executor.recorder.record_applied(app, name)
        return models

    def _fill_tables(self, models: dict[str, type[Model]]) -> int:
        connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), [*models]))
        try:
            rows = self._load(models)
            connection.check_constraints()
        except (DataError, IntegrityError) as error:
            cause = str(error).partition("\n")[0]
            raise BadBackup(f"A row does not fit ({cause}), so nothing was restored.") from None
        with connection.cursor() as cursor:
            for sql in connection.ops.sequence_reset_sql(no_style(), [*models.values()]):
                cursor.execute(sql)
        return rows

    def _load(self, models: dict[str, type[Model]]) -> int:
        rows, mark, seen = 0, dict[str, Any](), set[str]()
        for are_rows, lines in groupby(self._lines, lambda line: isinstance(line.value, list)):
            try:
                if not are_rows:
                    for mark, _ in lines:
                        seen.add(dict(mark).get("table", ""))
                elif mark["table"] in tables.LEFT_EMPTY:
                    rows += sum(1 for _ in lines)
                else:
                    rows += _insert(models[mark["table"]], mark["columns"], lines)
            except MISFITS:
                # The error itself may quote a value, such as a hand.
                raise BadBackup(
                    f"A table or value after row {rows} does not fit, so nothing was restored."
                ) from None
        if mark != {"rows": rows} or not seen >= set(models):
            raise BadBackup(reading.DAMAGED)
        return rows


def _check_kind(of_practice: bool) -> None:
    """Practice players and points must never mix with real ones."""
    if of_practice and not settings.PRACTICE:
        raise BadBackup(
            "This is a backup of the practice chat, whose players are not real, so nothing was "
            "restored: add --practice to restore it to the practice database."
        )
    if settings.PRACTICE and not of_practice:
        raise BadBackup(
            "This is a backup of a real database, and the practice chat has no passwords, "
            "so nothing was restored: leave out --practice."
        )


def _looks_like_practice() -> bool:
    """Before 0.3.0 a heading did not say, but the practice and demo groups have fixed ids."""
    practice = Q(title="Practice group", chat_id=-1_002_000_000_004)
    demo = Q(title="Lantern Club", chat_id=-9_000_000_001)
    return Group.objects.filter(practice | demo).exists()


def _upgrade() -> None:
    executor = MigrationExecutor(connection, _check_rows)
    executor.migrate(executor.loader.graph.leaf_nodes())
    # For the permissions of new tables.
    call_command("migrate", verbosity=0, skip_checks=True)


def _check_rows(action: str, *_: object) -> None:
    """PostgreSQL alters no table whose rows have yet to be checked, and no commit does it here."""
    if action == "apply_success" and connection.vendor == "postgresql":
        connection.check_constraints()


def _is_step(step: object) -> bool:
    return isinstance(step, list) and [type(part) for part in step] == [str, str]


def _insert(model: type[Model], names: list[str], rows: Iterator[Line]) -> int:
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
        for batch in _batches(rows):
            cursor.executemany(sql, [_values(fields, row) for row in batch])
            count += len(batch)
    return count


def _batches(rows: Iterator[Line]) -> Iterator[list[Any]]:
    batch, size = list[Any](), 0
    for row in rows:
        batch.append(row.value)
        size += row.size
        if size >= BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _values(fields: "list[Field[Any, Any]]", row: list[Any]) -> list[Any]:
    return [tables.for_database(field, value) for field, value in zip(fields, row, strict=True)]

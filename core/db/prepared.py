"""Short cuts past the query compiler, for the few queries that run on every move.

Django takes several times as long to write a query as the database takes to answer it.
These lean on its private compiler, so check them when Django is upgraded.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from functools import cache, wraps
from inspect import signature
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.base import ModelState
from django.db.models.query import get_related_populators

P = ParamSpec("P")
Row = TypeVar("Row")

CURSORS_KEPT = 200


def prepared(query: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """For a query of models, or a `values_list`, that is the same but for its arguments.

    It is called once, with blanks for the arguments: it may hand them to lookups, and do no
    more with them. Anything else that varies, such as the time, has to be an argument too.
    """

    @cache
    def statement(vendor: str, blanks: int) -> _Statement:
        build: Callable[..., QuerySet[Any, Row]] = query
        return _Statement(build(*map(_Blank, range(blanks))))

    @wraps(query)
    def run(*args: P.args, **kwargs: P.kwargs) -> list[Row]:
        values = signature(query).bind(*args, **kwargs).args if kwargs else args
        db = connections[DEFAULT_DB_ALIAS]
        return statement(db.vendor, len(values)).run(db, values)

    return run


def update(model: type[Model], where: Mapping[str, object], **changes: object) -> int:
    """`filter(**where).update(**changes)`, for plain values by column. `where` takes no None."""
    return _write(model, _update(model, where, changes), [*changes.items(), *where.items()])


def save(row: Model, *columns: str, notify: tuple[str, str] | tuple[()] = ()) -> None:
    """`row.save()` for a stored row: the given columns, or else all.

    On PostgreSQL the same statement can `notify` a channel of a message.
    """
    model = type(row)
    changes = {column: getattr(row, column) for column in columns or columns_of(model)}
    sql = _update(model, ["id"], changes) + " RETURNING pg_notify(%s, %s)" * bool(notify)
    _write(model, sql, [*changes.items(), ("id", row.pk)], *notify)


def insert(rows: Sequence[Model], ignore_conflicts: bool = False) -> None:
    """`bulk_create`, for a few rows whose ids no one needs."""
    if not rows:
        return
    model = type(rows[0])
    columns = columns_of(model)
    names, blanks = '", "'.join(columns), f"({', '.join(['%s'] * len(columns))})"
    sql = (
        f'INSERT INTO "{model._meta.db_table}" ("{names}") VALUES {", ".join([blanks] * len(rows))}'
    )
    values = [(column, getattr(row, column)) for row in rows for column in columns]
    _write(model, sql + " ON CONFLICT DO NOTHING" * ignore_conflicts, values)


@cache
def columns_of(model: type[Model]) -> tuple[str, ...]:
    """All but the id."""
    return tuple(column for column in _fields(model) if column != "id")


class _Blank(Expression):
    def __init__(self, place: int) -> None:
        super().__init__(Field())
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return "%s", [self]


class _Statement:
    def __init__(self, rows: QuerySet[Any, Any]) -> None:
        self._compiler: Any = rows.query.get_compiler(rows.db)
        self._sql, self._params = self._compiler.as_sql()
        columns = [column for column, *_ in self._compiler.select]
        self._converters = self._compiler.get_converters(columns)
        self._model = None if rows.query.values_select else rows.model
        if self._model:
            layout = self._compiler.klass_info
            self._names = [columns[place].target.attname for place in layout["select_fields"]]
            # The stubs are for a later Django, which takes one argument more.
            self._related = get_related_populators(layout, self._compiler.select, rows.db)  # type: ignore[call-arg]

    def run(self, db: Any, values: Sequence[Any]) -> list[Any]:
        params = [
            _adapted(db, values[p.place]) if isinstance(p, _Blank) else p for p in self._params
        ]
        with db.wrap_database_errors:
            rows = _execute(db, self._sql, params).fetchall()
        rows = self._compiler.apply_converters(rows, self._converters)
        return list(map(self._instance if self._model else tuple, rows))

    def _instance(self, row: Sequence[object]) -> Model:
        assert self._model
        # As `from_db`, without the constructor's look at each field.
        instance: Model = object.__new__(self._model)
        vars(instance).update(zip(self._names, row, strict=False), _state=ModelState())
        instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS
        for related in self._related:
            related.populate(row, instance)
        return instance


def _adapted(db: Any, value: Any) -> Any:
    return db.ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else value


def _write(model: type[Model], sql: str, values: Iterable[tuple[str, object]], *more: str) -> int:
    fields, db = _fields(model), connections[DEFAULT_DB_ALIAS]
    params = [fields[column].get_db_prep_save(value, db) for column, value in values]
    return int(_execute(db, sql, [*params, *more]).rowcount)


def _execute(db: Any, sql: str, params: Sequence[object]) -> Any:
    """On the cursor that last ran this very string, for which psycopg keeps its adapters."""
    db.close_if_health_check_failed()
    db.ensure_connection()
    link, cursors = vars(db).get("kept_cursors", (None, {}))
    if link is not db.connection or len(cursors) > CURSORS_KEPT:
        db.kept_cursors = _, cursors = db.connection, {}
    if sql not in cursors:
        with db.wrap_database_errors:
            cursors[sql] = sql, db.create_cursor()
    same_sql, cursor = cursors[sql]
    db._prepare_cursor(cursor).execute(same_sql, params)
    return cursor


def _update(model: type[Model], where: Iterable[str], changes: Iterable[str]) -> str:
    return (
        f'UPDATE "{model._meta.db_table}" SET {", ".join(map(_equation, changes))} '
        f"WHERE {' AND '.join(map(_equation, where))}"
    )


def _equation(column: str) -> str:
    return f'"{column}" = %s'


@cache
def _fields(model: type[Model]) -> dict[str, Field[Any, Any]]:
    return {field.attname: field for field in model._meta.concrete_fields}

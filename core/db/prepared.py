"""Short cuts past the query compiler, for the few queries that run on every move.

Django takes several times as long to write a query as the database takes to answer it.
These lean on its private compiler, so check them when Django is upgraded.
"""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from functools import cache, lru_cache, wraps
from inspect import signature
from itertools import chain, groupby
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.base import ModelState

P = ParamSpec("P")
Row = TypeVar("Row")
M = TypeVar("M", bound=Model)

CURSORS_KEPT = 200
# Stored as they are. No JSON column here holds one of them bare.
_PLAIN = frozenset({int, str, bool, type(None)})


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
    db = connections[DEFAULT_DB_ALIAS]
    values = _stored(db, model, changes) + _stored(db, model, where)
    return int(_execute(db, _update(model, tuple(changes), tuple(where)), values).rowcount)


def save(
    row: Model,
    *columns: str,
    notify: tuple[str, str] | tuple[()] = (),
    adding: Sequence[Model] = (),
) -> None:
    """`row.save()` for a stored row: the given columns, or else all.

    On PostgreSQL the same statement can `notify` a channel of a message, and insert other rows.
    """
    db, columns = connections[DEFAULT_DB_ALIAS], columns or columns_of(type(row))
    inserts = [f"added{n} AS ({_insert(type(each))})" for n, each in enumerate(adding)]
    sql = f"WITH {', '.join(inserts)} " * bool(adding) + _update(type(row), columns, ("id",))
    values = [value for each in adding for value in _values(db, each)]
    values += *_values(db, row, columns), row.pk, *notify
    _execute(db, sql + " RETURNING pg_notify(%s, %s)" * bool(notify), values)


def insert(rows: Sequence[Model], ignore_conflicts: bool = False) -> None:
    """`bulk_create`, for a few rows whose ids no one needs."""
    db = connections[DEFAULT_DB_ALIAS]
    for model, alike in groupby(rows, type):
        values = [_values(db, row) for row in alike]
        sql = _insert(model, len(values)) + " ON CONFLICT DO NOTHING" * ignore_conflicts
        _execute(db, sql, list(chain(*values)))


def new(model: type[M], **columns: object) -> M:
    """`model(**columns)`, for a row to `insert`. It takes no default, so name every column."""
    row = object.__new__(model)
    vars(row).update(columns, id=None, _state=ModelState())
    return row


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
        layout = self._compiler.klass_info
        self._read = tuple if rows.query.values_select else _reader(layout, columns)

    def run(self, db: Any, values: Sequence[Any]) -> list[Any]:
        params = [
            _adapted(db, values[p.place]) if isinstance(p, _Blank) else p for p in self._params
        ]
        with db.wrap_database_errors:
            rows = _execute(db, self._sql, params).fetchall()
        rows = self._compiler.apply_converters(rows, self._converters)
        return list(map(self._read, rows))


def _reader(layout: Mapping[str, Any], columns: Sequence[Any]) -> Callable[[Any], Model | None]:
    """As `from_db` for a model and those selected with it, but without the slow constructor."""
    model, places = layout["model"], layout["select_fields"]
    names = [columns[place].target.attname for place in places]
    own, pk = slice(places[0], places[-1] + 1), places[names.index(model._meta.pk.attname)]
    related = [(each, _reader(each, columns)) for each in layout.get("related_klass_infos", ())]

    def read(row: Sequence[object]) -> Model | None:
        if row[pk] is None:
            return None
        instance: Model = object.__new__(model)
        vars(instance).update(zip(names, row[own], strict=True), _state=ModelState())
        instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS
        for link, read_other in related:
            link["local_setter"](instance, other := read_other(row))
            if other:
                link["remote_setter"](other, instance)
        return instance

    return read


def _adapted(db: Any, value: Any) -> Any:
    return db.ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else value


def _values(db: Any, row: Model, columns: Sequence[str] = ()) -> list[object]:
    now = vars(row)
    return _stored(db, type(row), {name: now[name] for name in columns or columns_of(type(row))})


def _stored(db: Any, model: type[Model], values: Mapping[str, object]) -> list[object]:
    fields = _fields(model)
    return [
        value if type(value) in _PLAIN else fields[column].get_db_prep_save(value, db)
        for column, value in values.items()
    ]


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
        if db.vendor == "postgresql":
            from psycopg.types.datetime import TimestamptzLoader  # noqa: PLC0415 (slow)

            # Django's own is written in Python, to set a zone that the connection has already.
            cursors[sql][1].adapters.register_loader("timestamptz", TimestamptzLoader)
    same_sql, cursor = cursors[sql]
    db._prepare_cursor(cursor).execute(same_sql, params)
    return cursor


@lru_cache(maxsize=CURSORS_KEPT)
def _update(model: type[Model], changes: tuple[str, ...], where: tuple[str, ...]) -> str:
    setting, found = ([f'"{column}" = %s' for column in each] for each in (changes, where))
    return f'UPDATE "{model._meta.db_table}" SET {", ".join(setting)} WHERE {" AND ".join(found)}'


@lru_cache(maxsize=CURSORS_KEPT)
def _insert(model: type[Model], rows: int = 1) -> str:
    columns = columns_of(model)
    names, blanks = '", "'.join(columns), f"({', '.join(['%s'] * len(columns))})"
    return f'INSERT INTO "{model._meta.db_table}" ("{names}") VALUES {", ".join([blanks] * rows)}'


@cache
def _fields(model: type[Model]) -> dict[str, Field[Any, Any]]:
    return {field.attname: field for field in model._meta.concrete_fields}

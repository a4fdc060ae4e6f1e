"""Big databases, made quickly: a few matches are really played, and their rows copied."""

from contextlib import contextmanager
from datetime import timedelta

from django.db import connection, transaction
from django.db.models import DateTimeField, Max

from bot.models import TrackedMessage
from core.models import AuditEntry, Case, Group, Match, Move, Player, Sanction, Seat, Transfer

COPIED = (Group, Player, Match, Seat, Move, Transfer, TrackedMessage, Case, Sanction, AuditEntry)
# A row with the id N has the Telegram id that is N past these.
FIRST_USER, FIRST_GROUP = 5_000_000_000, -1_002_000_000_000


def last_id(model):
    return model.objects.aggregate(last=Max("pk"))["last"] or 0


@contextmanager
def multiplied(times, apart=timedelta(0)):
    """Rows made inside come to exist `times` times, each copy with groups and players of its own.

    Telegram ids must step as the rows' own do. Each copy is `apart` older than the next.
    """
    before = {model: last_id(model) for model in COPIED}
    yield
    strides = {model: last_id(model) - before[model] for model in COPIED}
    with transaction.atomic(), connection.cursor() as cursor:
        # Skips the checks of foreign keys, which would take longer than the copying.
        cursor.execute("SET LOCAL session_replication_role = replica")
        for model in filter(strides.get, COPIED):
            table, fields = model._meta.db_table, model._meta.concrete_fields
            names = ", ".join(f'"{field.column}"' for field in fields)
            age = f"({times - 1} - copy) * interval '{apart.total_seconds()} s'"
            values = ", ".join(_copied(field, strides, age) for field in fields)
            cursor.execute(
                f"INSERT INTO {table} ({names}) SELECT {values} "
                f"FROM generate_series(1, {times - 1}) AS copy, "
                f"LATERAL (SELECT * FROM {table} WHERE id BETWEEN {before[model] + 1} "
                f"AND {before[model] + strides[model]} ORDER BY id) AS original ORDER BY copy"
            )
            cursor.execute(f"SELECT setval('{table}_id_seq', {last_id(model)})")


def _copied(field, strides, age):
    column = f'"{field.column}"'
    points_to = field.model if field.primary_key else field.related_model
    if points_to in strides:
        return f"{column} + copy * {strides[points_to]}"
    if isinstance(field, DateTimeField):
        return f"{column} - {age}"
    return {
        "chat_id": f"chat_id - copy * {strides[Group]}",
        "telegram_id": f"telegram_id + copy * {strides[Player]}",
        "receiver": f"receiver + sign(receiver)::int * copy * {strides[Player]}",
        "slug": "slug || copy",
        "key": "key || '/' || copy",
    }.get(field.name, column)

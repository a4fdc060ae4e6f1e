"""Tables as they were at some migration, and their values as JSON.

Django's `dumpdata` would cut times to milliseconds, and fits only the version that made it.
"""

from base64 import b64decode, b64encode
from typing import Any

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import BinaryField, Field, JSONField, Model

FORMAT = "dragonbowl backup 1"
# A migration's app and name.
Step = tuple[str, str]
# Neither written nor, from an older backup, restored.
LEFT_EMPTY = (
    # A session's key opens the running site with no password.
    "django_session",
    # A code that has been used since would work again.
    "core_linkcode",
    # Failed logins matter for minutes, and hold visitors' addresses and traces of what they typed.
    "axes_accessattempt",
    "axes_accessattemptexpiration",
    # Receipts matter only to pages that are open now.
    "admin_site_receipt",
)


class BadBackup(Exception):
    """Says what is wrong, for the operator."""


def history() -> MigrationLoader:
    """A backup names each migration that a squashed one stands for, since it may end among them."""
    return MigrationLoader(connection, replace_migrations=False)


def tables_after(steps: list[Step]) -> dict[str, type[Model]]:
    state = history().project_state(steps)
    return {m._meta.db_table: m for m in state.apps.get_models(include_auto_created=True)}


def applied_steps() -> list[Step]:
    loader = history()
    known = {step for step, each in loader.disk_migrations.items() if not each.replaces}
    return sorted(known & set(loader.applied_migrations))


def columns(model: type[Model]) -> "dict[str, Field[Any, Any]]":
    return {field.attname: field for field in model._meta.concrete_fields}


def as_text(value: object) -> str:
    """For values that JSON has no form for."""
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def for_database(field: "Field[Any, Any]", value: Any) -> Any:
    if value is not None and not isinstance(field, JSONField):
        value = b64decode(value) if isinstance(field, BinaryField) else field.to_python(value)
    return field.get_db_prep_save(value, connection)

"""What has to be in place before anything is served."""

import secrets
import signal
import threading
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.contrib.auth.models import User
from django.core.management.base import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Q

from admin_site.errors import broker_error, encoding_error

FIRST_ADMIN = "admin"
# Apps whose migrations put no rows into a new database.
LIBRARIES = ("contenttypes", "auth", "admin", "sessions", "axes", "otp_totp")


def broker_answers() -> bool:
    if not settings.REDIS_URL:
        return True
    from redis import Redis, RedisError  # noqa: PLC0415 (slow, and few commands need it)

    try:
        waits = {"socket_connect_timeout": 3, "socket_timeout": 3}
        with Redis.from_url(settings.REDIS_URL, **waits) as redis:
            return bool(redis.ping())
    except (RedisError, ValueError):
        return False


def check_broker() -> None:
    if not broker_answers():
        raise CommandError(broker_error())


def check_database_exists() -> None:
    # Connecting would leave an empty file, which would pass for the real database.
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite" and not Path(name).exists():
        raise CommandError(f"There is no database {name} yet: run `dragonbowl migrate`.")


def check_encoding() -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SHOW server_encoding")
            [encoding] = cursor.fetchone()
        if encoding != "UTF8":
            raise CommandError(encoding_error(encoding))


def prepare_if_new() -> None:
    """One that is in use is left as it is, so that no upgrade stops here."""
    if MigrationRecorder(connection).has_table():
        return
    check_encoding()
    if connection.vendor == "sqlite":
        # It will hold live hands and staff's sessions, maybe in a folder that others can read.
        for ending in ("", "-wal", "-shm"):
            with suppress(OSError):
                Path(f"{connection.settings_dict['NAME']}{ending}").chmod(0o600)


def make_library_tables() -> None:
    """In an empty database, at once: their migrations would end in the same tables, slowly."""
    if connection.introspection.table_names():
        return
    recorder, loader = MigrationRecorder(connection), MigrationLoader(None)
    steps = sorted(step for step in loader.disk_migrations if step[0] in LIBRARIES)
    state = loader.project_state([step for step in loader.graph.leaf_nodes() if step in steps])
    # One transaction, so that the tables are there if and only if they are recorded.
    with connection.schema_editor() as editor:
        editor.create_model(recorder.Migration)
        for model in state.apps.get_models():
            editor.create_model(model)
        recorder.migration_qs.bulk_create(
            recorder.Migration(app=app, name=name) for app, name in steps
        )


def check_not_newer() -> None:
    loader = MigrationLoader(connection)
    known = {*loader.disk_migrations}
    known.update(*(migration.replaces for migration in loader.disk_migrations.values()))
    if any(
        key[0] in loader.migrated_apps and key not in known for key in loader.applied_migrations
    ):
        raise CommandError(
            "The database was made by a newer Dragonbowl: upgrade this one, or restore a backup."
        )


def check_database() -> None:
    check_database_exists()
    check_not_newer()
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise CommandError("The database is not up to date: run `dragonbowl migrate`.")


def make_first_admin() -> str | None:
    """The news of its password, if there was no one to administer the site yet."""
    if User.objects.filter(Q(is_superuser=True) | Q(username=FIRST_ADMIN)).exists():
        return None
    password = secrets.token_urlsafe(15)
    # 120 random bits need no slow hash. Django stores a full one at the first login all the same.
    hashed = PBKDF2PasswordHasher().encode(password, secrets.token_hex(), iterations=1)
    User.objects.create(username=FIRST_ADMIN, password=hashed, is_staff=True, is_superuser=True)
    return (
        f"Admin account, shown only this once: username {FIRST_ADMIN}, password {password}\n"
        f"(If you lose it: dragonbowl addstaff {FIRST_ADMIN} --role admin --new-password)"
    )


class Stop(threading.Event):
    """Set by Ctrl-C or SIGTERM, or by a part that has failed."""

    def __init__(self) -> None:
        super().__init__()
        self.asked = False
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._ask)

    def _ask(self, *_: object) -> None:
        self.asked = True
        self.set()

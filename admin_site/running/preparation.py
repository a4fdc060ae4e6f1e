"""What has to be in place before anything is served."""

import secrets
import signal
import threading

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management.base import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Q
from redis import Redis, RedisError

from admin_site.troubles import broker_trouble

FIRST_ADMIN = "admin"


def check_broker() -> None:
    if settings.REDIS_URL:
        try:
            with Redis.from_url(settings.REDIS_URL, socket_connect_timeout=5) as redis:
                redis.ping()
        except (RedisError, ValueError):
            raise CommandError(broker_trouble()) from None


def unapplied_migrations() -> int:
    executor = MigrationExecutor(connection)
    return len(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def check_database() -> None:
    if unapplied_migrations():
        raise CommandError("The database is not up to date: run `dragonbowl migrate`.")


def make_first_admin() -> str | None:
    """The news of its password, if there was no one to administer the site yet."""
    if User.objects.filter(Q(is_superuser=True) | Q(username=FIRST_ADMIN)).exists():
        return None
    password = secrets.token_urlsafe(15)
    User.objects.create_superuser(FIRST_ADMIN, password=password)
    return (
        f"Admin account, shown only this once: username {FIRST_ADMIN}, password {password}\n"
        f"(If you lose it: dragonbowl changepassword {FIRST_ADMIN})"
    )


def stop_signal() -> threading.Event:
    """Set by Ctrl-C or SIGTERM."""
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    return stop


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

"""Fixtures for the whole suite."""

import gc
import os
import shutil
from contextlib import suppress
from functools import cache, lru_cache, partial
from importlib import import_module
from itertools import islice
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from django.apps import apps
from django.conf import settings
from django.db import connection, transaction
from django.db.backends.sqlite3.base import SQLiteCursorWrapper
from django.test import TransactionTestCase
from hypothesis import settings as hypothesis_settings

from core.games.chinchirorin.pictures import bowl
from core.games.dragon.computer.compiling import compile_once
from core.models import RateCard
from tests.migrated import ROOT, migrated_postgresql, migrated_sqlite, name_in, new_postgresql

pytest_plugins = ["tests.browser", "tests.journeys.fixtures", "tests.operations.fixtures"]

# Tests with these fixtures wait for other processes, or for real clocks.
WAITING = {"install", "browser", "workers"}
STATEMENTS_KEPT = 4096

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_configure(config):
    # Before any test's time runs. Every process that the tests start finds it done.
    compile_once()
    config.addinivalue_line("markers", "postgresql: the database could change it; CI repeats it")
    config.addinivalue_line("markers", "postgresql_only: needs more than one writer at a time")


def uses_database(test):
    names = {"db", "transactional_db", "live_server"}
    return bool(names & set(test.fixturenames) or test.get_closest_marker("django_db"))


def pytest_collection(session):
    """Each worker compiles a share of the files first. Otherwise all would compile every one."""
    worker = getattr(session.config, "workerinput", None)
    if worker and session.config.args == ["tests"]:
        files = sorted(ROOT.glob("tests/**/test_*.py"))
        for file in files[int(worker["workerid"][2:]) :: worker["workercount"]]:
            # Collection then reports whatever is wrong with it.
            with suppress(Exception):
                import_module(".".join(file.relative_to(ROOT).with_suffix("").parts))


def pytest_itemcollected(item):
    if item.get_closest_marker("postgresql_only"):
        item.add_marker("postgresql")


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    # Left out and not skipped, since CI fails on a skip, and runs them in its second pass.
    if connection.vendor != "postgresql":
        items[:] = [item for item in items if not item.get_closest_marker("postgresql_only")]
    yield
    if worker := getattr(config, "workerinput", None):
        items[:] = longest_first(items, worker["workercount"])


def longest_first(tests, workers):
    """Each worker is dealt an equal run of the list. All but two begin with those that wait."""
    long = [test for test in tests if WAITING & set(test.fixturenames)]
    short = (test for test in tests if not WAITING & set(test.fixturenames))
    waiters = max(1, workers - 2)
    dealt = []
    for number in range(workers):
        share = (len(tests) - len(dealt)) // (workers - number)
        own = long[number::waiters] if number < waiters else []
        dealt += [*own, *islice(short, max(0, share - len(own)))]
    return dealt


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(scope="session")
def django_db_setup():
    """Nothing waits for the disk, since no test in this process cuts the power."""
    own = connection.settings_dict
    if connection.vendor == "sqlite":
        own["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
        own["NAME"] = shutil.copy(migrated_sqlite(), f"{settings.DRAGONBOWL_HOME}/test.sqlite3")
        # One connection serves test after test, and parses each statement once.
        own["OPTIONS"]["cached_statements"] = STATEMENTS_KEPT
        with patch.object(TransactionTestCase, "_should_reload_connections", lambda _: False):
            yield
    else:
        own["OPTIONS"]["options"] = "-c synchronous_commit=off"
        server = os.environ["DATABASE_URL"]
        with new_postgresql(server, f"TEMPLATE {migrated_postgresql(server)}") as url:
            own["NAME"] = name_in(url)
            yield


@pytest.fixture(scope="session", autouse=True)
def quick_emptying():
    """Django's own makes every table's file anew on PostgreSQL, then every permission."""

    @cache
    def tables():
        kept = {"auth_permission", "django_content_type"}
        return set(connection.introspection.django_table_names(True)) - kept

    def empty_tables(_):
        with transaction.atomic(), connection.cursor() as cursor:
            for table in tables():
                cursor.execute(f"DELETE FROM {table}")

    with patch.object(TransactionTestCase, "_fixture_teardown", empty_tables):
        yield


@pytest.fixture(scope="session", autouse=True)
def each_statement_converted_once():
    """For SQLite, Django searches every statement for its placeholders at every run."""
    convert = SQLiteCursorWrapper.convert_query
    remembered = lru_cache(STATEMENTS_KEPT)(partial(convert, None))

    def convert_query(cursor, query, param_names=None):
        if param_names is None:
            return remembered(query)
        return convert(cursor, query, param_names=param_names)

    with patch.object(SQLiteCursorWrapper, "convert_query", convert_query):
        yield


@pytest.fixture(scope="session", autouse=True)
def each_bowl_drawn_once():
    """A bot uploads each once and so keeps few, but every journey has a new Telegram."""
    with patch.object(bowl, "_picture", cache(bowl._picture.__wrapped__)):
        yield


@pytest.fixture(autouse=True)
def starting_rate_cards(request):
    """Tests that commit end by emptying every table, those that migrations filled included."""
    if uses_database(request.node):
        request.getfixturevalue("_django_db_helper")
        if not RateCard.objects.exists():
            migration = import_module("core.migrations.0002_starting_rate_cards")
            migration.add_cards(apps, SimpleNamespace(connection=connection))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI has a browser and both servers, so a test that skips there has been left unrun."""
    report = yield
    if report.skipped and os.environ.get("DRAGONBOWL_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"No test may be skipped in CI: {report.longrepr}"
    return report

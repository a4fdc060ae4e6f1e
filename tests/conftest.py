"""Fixtures for the whole suite."""

import gc
import os
import shutil
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from hypothesis import settings as hypothesis_settings

from core.models import RateCard
from tests.migrated import migrated_sqlite

pytest_plugins = ["tests.browser", "tests.journeys.fixtures"]

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(scope="session")
def django_db_setup(request):
    if connection.vendor == "sqlite":
        own = connection.settings_dict
        own["NAME"] = shutil.copy(migrated_sqlite(), own["TEST"]["NAME"])
    else:
        request.getfixturevalue("django_db_setup")


@pytest.fixture(autouse=True)
def starting_rate_cards(request):
    """Tests that commit end by emptying every table, those that migrations filled included."""
    names = {"db", "transactional_db", "live_server"}
    if names & set(request.fixturenames) or request.node.get_closest_marker("django_db"):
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

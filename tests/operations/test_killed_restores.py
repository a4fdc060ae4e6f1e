"""A restore that is killed leaves all of the backup, with its key, or none of it."""

import shutil
import signal
from io import StringIO

import pytest
from django.core.management import call_command

from tests.core import factories
from tests.migrated import migrated_sqlite
from tests.releases import stored

KILLED_AFTER = """
import os, pkgutil, signal, sys, django
from unittest.mock import patch
django.setup()
step, backup = sys.argv[1:]
real = pkgutil.resolve_name(step)
def dying(*args, **kwargs):
    real(*args, **kwargs)
    os.kill(os.getpid(), signal.SIGKILL)
with patch(step, dying):
    django.core.management.call_command("restore", backup)
"""
RESTORING = "admin_site.backups.restoring"
BEFORE_THE_COMMIT = (
    f"{RESTORING}._insert",
    f"{RESTORING}._upgrade",
    "core.restored_matches.take_stakes_off",
    "admin_site.environment.replace_secret_key",
)


def kill_after(step, backup, here):
    django = {"DJANGO_SETTINGS_MODULE": "admin_site.settings", "DRAGONBOWL_COMMAND": "restore"}
    process = here.spawn("python", "-c", KILLED_AFTER, step, backup, **django)
    assert process.ends() == -signal.SIGKILL, process.output


@pytest.mark.django_db(transaction=True)
def test_it_can_be_run_again_until_its_commit_and_is_whole_from_then_on(here, settings):
    factories.played(turns=2)
    backup = here.folder / "backup.gz"
    call_command("backup", str(backup), stderr=StringIO())
    here.home.mkdir()
    shutil.copy(migrated_sqlite(), here.home / "dragonbowl.sqlite3")
    key = here.home / "secret_key"
    key.write_text("the earlier key")
    cards = here.sql("SELECT * FROM core_rateversion")

    for step in BEFORE_THE_COMMIT:
        assert key.read_text() == "the earlier key"
        kill_after(step, backup, here)
        assert here.sql("SELECT * FROM core_player") == []
        assert here.sql("SELECT * FROM core_rateversion") == cards
    [kept] = here.home.glob("secret_key.replaced-*")
    assert kept.read_text() == "the earlier key"

    kept.replace(key)
    kill_after(f"{RESTORING}.Backup.restore", backup, here)
    assert key.read_text() == settings.SECRET_KEY and key.stat().st_mode & 0o077 == 0
    assert here.sql("SELECT status, friendly FROM core_match") == [("live", True)]


def test_an_older_backup_that_is_killed_once_upgraded_leaves_no_table(new_database, here):
    here.env["DATABASE_URL"] = new_database()
    kill_after(f"{RESTORING}._upgrade", stored.RELEASES / "0.1.0/backup.gz", here)
    assert here.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'") == []

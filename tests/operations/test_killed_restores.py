"""A restore that is killed leaves all of the backup, with its key, or none of it."""

import multiprocessing
import os
import pkgutil
import signal
from io import StringIO
from unittest.mock import patch

import pytest
from django.core.management import call_command

from tests.core import factories
from tests.operations.installation import PATIENCE

RESTORING = "admin_site.backups.restoring"
BEFORE_THE_COMMIT = (
    f"{RESTORING}._insert",
    f"{RESTORING}._upgrade",
    "core.restored_matches.take_stakes_off",
    "admin_site.environment.replace_secret_key",
)


def kill_after(step, backup, here):
    real = pkgutil.resolve_name(step)

    def dying(*args, **kwargs):
        real(*args, **kwargs)
        os.kill(os.getpid(), signal.SIGKILL)

    def restore():
        with patch(step, dying):
            here.call("restore", backup)

    process = multiprocessing.get_context("fork").Process(target=restore, daemon=True)
    process.start()
    process.join(PATIENCE)
    assert process.exitcode == -signal.SIGKILL


@pytest.mark.django_db(transaction=True)
def test_it_can_be_run_again_until_its_commit_and_is_whole_from_then_on(here, settings):
    factories.played(turns=2)
    backup = here.folder / "backup.gz"
    call_command("backup", str(backup), stderr=StringIO())
    here.copy_migrated()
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

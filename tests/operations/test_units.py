"""The systemd units in deploy/."""

import os
import shlex
import subprocess
import time
from configparser import ConfigParser
from pathlib import Path

from tests.operations.test_compose import SERVICES
from tests.releases import stored

DEPLOY = Path(__file__).parents[2] / "deploy"
DAY = 24 * 60 * 60


def service(name):
    unit = ConfigParser(interpolation=None)
    unit.read_string((DEPLOY / f"{name}.service").read_text())
    return unit["Service"]


def test_a_role_gets_the_open_files_and_time_to_stop_that_compose_gives():
    role, web = service("dragonbowl@"), SERVICES["web"]
    assert role.getint("LimitNOFILE") == web["ulimits"]["nofile"]
    assert f"{role['TimeoutStopSec']}s" == web["stop_grace_period"]


def test_the_nightly_backup_adds_a_file_and_removes_only_old_backups(here):
    unit, folder = service("dragonbowl-backup"), here.folder / "backups"
    stored.load(stored.DUMPS[-1], here)
    here.run(*shlex.split(unit["ExecStart"])[1:])
    [new] = folder.iterdir()
    for name, days in {"dragonbowl-old.gz": 32, "dragonbowl-recent.gz": 29, "mine.gz": 99}.items():
        (folder / name).touch()
        os.utime(folder / name, (time.time() - days * DAY,) * 2)
    subprocess.run(shlex.split(unit["ExecStartPost"]), cwd=here.folder, check=True)
    assert {path.name for path in folder.iterdir()} == {new.name, "dragonbowl-recent.gz", "mine.gz"}

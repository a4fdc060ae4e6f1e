"""Settings that start, but do not do what was meant."""

import os
from pathlib import Path
from unittest.mock import patch

import pytest

from admin_site import environment, setting_mistakes
from tests.releases import interface

ROOT = Path(__file__).parents[2]
EXAMPLE = (ROOT / ".env.example").read_text()


@pytest.fixture
def mistakes_in(tmp_path, monkeypatch, settings):
    monkeypatch.chdir(tmp_path)

    def find(lines, file=".env"):
        Path(file).write_text(f"{EXAMPLE}{lines}\n")
        with patch.dict(os.environ, clear=True):
            environment.read_dotenv()
            settings.PUBLIC_URL = environment.public_url()
            return list(setting_mistakes.found())

    return find


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("TELEGRAM_TOKEN=1:hush", "write TELEGRAM_BOT_TOKEN."),
        ("telegram_bot_token=1:hush", "write TELEGRAM_BOT_TOKEN."),
        ("ALLOWED_GROUP=-5", "write ALLOWED_GROUPS."),
        ("TIMEZONE=Asia/Tokyo", "write TIME_ZONE."),
        ("SECRET_KEY=$(openssl rand -hex 32)", "set what it prints."),
        ("PUBLIC_URL=https://games.example.org/admin/", "end it after the host."),
    ],
)
def test_a_mistake_is_named_with_its_cure_and_not_its_value(mistakes_in, line, cure):
    [said] = mistakes_in(line)
    assert said.endswith(cure) and line.partition("=")[2] not in said


def test_notepads_name_for_the_file_is_noticed(mistakes_in):
    assert mistakes_in("", ".env.txt") == [".env.txt is not read: rename it to .env."]


def test_other_programs_settings_are_no_mistakes(mistakes_in):
    others = "TELEGRAM_API_ID=1\nWEB_PORT=0\nPOSTGRES_PASSWORD=x\nTIMEZONE=UTC\nTIME_ZONE=UTC"
    assert mistakes_in(f"{others}\nPUBLIC_URL=https://games.example.org/") == []


def test_every_setting_is_known():
    assert set(interface.environment()) - set(setting_mistakes.NAMES) == {
        "DRAGONBOWL_COMMAND",
        "XDG_DATA_HOME",
    }


def test_a_start_warns_and_doctor_fails(here):
    (here.folder / ".env").write_text("TELEGRAM_TOKEN=1:hush\n")
    assert here.call("bot", status=1).startswith("Warning: TELEGRAM_TOKEN in .env is no setting")
    assert "settings FAILED  TELEGRAM_TOKEN" in here.call("doctor", status=1)

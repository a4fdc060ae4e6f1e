"""`backup` and `restore` with the files and folders that people really name."""

import gzip
import json
import re
import tracemalloc
from importlib import import_module
from io import StringIO

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection

from admin_site.backups import reading
from bot.practice.page.first_chats import practice_world
from core.models import Group, LinkCode, Player, RateCard, StoredUpdate
from core.people import staff_links
from core.people.groups import meet_group
from tests.core import factories

pytestmark = pytest.mark.django_db(transaction=True)


def back_up(target):
    said = StringIO()
    call_command("backup", str(target), stderr=said)
    return said.getvalue()


def refusal(path, content):
    path.write_bytes(content)
    with pytest.raises(CommandError) as refused:
        call_command("restore", str(path))
    return str(refused.value)


def packed(lines):
    return gzip.compress("".join(json.dumps(line) + "\n" for line in lines).encode())


@pytest.fixture
def backup(tmp_path):
    """Of a database that is then left unused, so that a restore gets as far as the rows."""
    Player.objects.create(telegram_id=5)
    back_up(tmp_path / "whole.gz")
    Player.objects.all().delete()
    return (tmp_path / "whole.gz").read_bytes()


@pytest.mark.parametrize("name", ["", "/", "/new/nightly/"])
def test_a_folder_gets_a_dated_private_file_whose_name_is_told(tmp_path, name):
    said = back_up(f"{tmp_path}{name}")
    [file] = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert re.fullmatch(r"dragonbowl-\d{4}-\d\d-\d\dT\d{6}Z\.gz", file.name)
    assert str(file) in said and file.stat().st_mode & 0o077 == 0
    assert json.loads(gzip.decompress(file.read_bytes()).splitlines()[-1])["rows"] > 0
    with pytest.raises(CommandError, match="is a folder"):
        call_command("restore", str(file.parent))


def test_a_file_that_is_no_backup_is_refused_with_the_cause(backup, tmp_path):
    heading = json.loads(gzip.decompress(backup).splitlines()[0])
    files = [
        ("not valid gzip", gzip.decompress(backup)),
        ("no file that", b""),
        ("not JSON", gzip.compress(backup)),
        ("cut short", backup[:20]),
        ("nested too deep", gzip.compress(b"[" * 200_000)),
        ("over 32 MiB", gzip.compress(b" " * (reading.LONGEST_LINE + 1), 1)),
        ("heading is damaged", packed([{"format": heading["format"]}])),
        ("heading is damaged", packed([heading | {"secret_key": 7}])),
        ("heading is damaged", packed([heading | {"migrations": [["core", []]]}])),
        ("has gaps", packed([heading | {"migrations": [["core", "0003_staff"]]}])),
    ]
    for cause, content in files:
        assert cause in refusal(tmp_path / "file", content)


@pytest.mark.postgresql
def test_absurd_rows_restore_nothing_and_the_whole_file_still_restores(backup, tmp_path):
    heading, *lines = map(json.loads, gzip.decompress(backup).splitlines())
    at = next(n for n, line in enumerate(lines) if "core_player" in str(line)[:30])
    mark, row = lines[at : at + 2]
    cards = RateCard.objects.count()
    for absurd in (
        [mark | {"table": "nothing"}, row],
        [mark | {"columns": ["nothing"]}, row],
        [mark | {"columns": []}, []],
        [mark, [*row, "one more"]],
        [mark, ["a word", *row[1:]]],
        [mark, [10**30, *row[1:]]],
        [mark, 7],
    ):
        content = packed([heading, *lines[:at], *absurd, *lines[at + 2 :]])
        assert "nothing was restored" in refusal(tmp_path / "file", content)
    assert "damaged" in refusal(tmp_path / "file", packed([heading, {"rows": 0}]))
    one_row_short = packed([heading, *lines[: at + 1], *lines[at + 2 :]])
    assert "damaged" in refusal(tmp_path / "file", one_row_short)
    assert (RateCard.objects.count(), Player.objects.count()) == (cards, 0)

    call_command("restore", str(tmp_path / "whole.gz"), stdout=(said := StringIO()))
    assert Player.objects.get().telegram_id == 5
    assert f"to {connection.settings_dict['NAME']}." in said.getvalue()


@pytest.mark.postgresql
def test_a_row_that_points_at_nothing_restores_nothing(tmp_path):
    factories.played(turns=0)
    back_up(tmp_path / "whole.gz")
    call_command("flush", interactive=False)
    lines = list(
        map(json.loads, gzip.decompress((tmp_path / "whole.gz").read_bytes()).splitlines())
    )
    at = next(n for n, line in enumerate(lines) if "'core_seat'" in str(line)[:30])
    lines[at + 1][lines[at]["columns"].index("match_id")] = 999_999
    assert "A row does not fit" in refusal(tmp_path / "file", packed(lines))
    assert not Player.objects.exists()


@pytest.mark.postgresql
def test_large_rows_are_not_all_held_at_once(backup, tmp_path):
    rows, size = 40, 2**20
    StoredUpdate.objects.bulk_create(StoredUpdate(key=n, payload="x" * size) for n in range(rows))
    back_up(tmp_path / "large.gz")
    tracemalloc.start()
    try:
        call_command("restore", str(tmp_path / "large.gz"), stdout=StringIO())
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert StoredUpdate.objects.count() == rows and peak < rows * size / 2


def test_a_backup_holds_no_session_and_no_link_code(tmp_path, client):
    client.force_login(otter := factories.admin())
    staff_links.new_code(otter)
    back_up(tmp_path / "all.gz")
    text = gzip.decompress((tmp_path / "all.gz").read_bytes()).decode()
    assert "otter" in text
    assert client.session.session_key not in text and LinkCode.objects.get().digest not in text


def test_upgrading_ends_the_sessions_that_earlier_backups_hold(client):
    client.force_login(factories.admin())
    assert client.get("/admin/").status_code == 200
    [step] = import_module("admin_site.migrations.0005_end_sessions").Migration.operations
    step.code(apps, None)
    assert client.get("/admin/").status_code == 302


@pytest.mark.parametrize("marked", [True, False], ids=["0.3.0", "earlier"])
@pytest.mark.parametrize(("practice", "cause"), [(True, "the practice chat,"), (False, "a real")])
def test_practice_and_real_backups_restore_only_to_their_own_kind(
    tmp_path, settings, marked, practice, cause
):
    telegram = practice_world("1:token", tmp_path / "chat")
    telegram.close()
    [chat] = (chat for chat in telegram.chats.values() if chat.id < 0)
    meet_group(chat.id if practice else -5, chat.title, False, "en")
    settings.PRACTICE = practice
    back_up(tmp_path / "whole.gz")
    Group.objects.all().delete()
    lines = gzip.decompress((tmp_path / "whole.gz").read_bytes()).splitlines()
    heading, *rows = map(json.loads, lines)
    if not marked:
        del heading["practice"]

    settings.PRACTICE = not practice
    assert f"a backup of {cause}" in refusal(tmp_path / "file", packed([heading, *rows]))
    assert not Group.objects.exists()
    settings.PRACTICE = practice
    call_command("restore", str(tmp_path / "file"), stdout=StringIO())
    assert Group.objects.get().title == chat.title

"""Upgrading, backing up, restoring and moving to PostgreSQL, with matches in play."""

import gzip
import json

import pytest

from tests.operations.installation import Table, eventually
from tests.releases import stored


def contents(backup):
    """All but the heading, and the posts, which a restore marks for redrawing."""
    found, rows, columns = {}, [], []
    for line in map(json.loads, gzip.decompress(backup.read_bytes()).splitlines()):
        if isinstance(line, list):
            rows.append(dict(zip(columns, line, strict=True)))
        elif "table" in line:
            found[line["table"]] = rows = []
            columns = line["columns"]
    del found["bot_post"]
    return {
        table: sorted(rows, key=lambda row: next(iter(row.values())))
        for table, rows in found.items()
    }


@pytest.mark.parametrize("dump", stored.DUMPS, ids=lambda dump: dump.stem)
def test_a_released_database_is_upgraded_and_its_matches_played_out(
    dump, here, telegram, with_token, players
):
    stored.load(dump, here)
    here.run("migrate")
    assert "clean. Matches: 5 (2 live)" in here.run("audit")
    assert all(password[0] == "!" for (password,) in here.sql("SELECT password FROM auth_user"))

    users = stored.meet_again(here, telegram, players)
    here.sql("DELETE FROM bot_upload")
    here.sql("UPDATE bot_post SET revision = revision + 1, message_id = NULL")
    here.sql("DELETE FROM bot_post WHERE place != 'board'")
    here.start("bot", **with_token).says("is running")
    stored.play_out(here, telegram, users)
    assert all(status == "finished" and why != "cancelled" for status, why in here.sql(stored.ENDS))
    assert "clean. Matches: 5 (0 live)" in here.run("audit")


def test_a_live_match_moves_from_sqlite_to_postgresql_and_plays_on_in_its_message(
    new_database, install, telegram, with_token, players
):
    old, new = install("old"), install("new")
    old.env |= with_token
    new.env |= with_token | {"DATABASE_URL": new_database()}
    serving = old.start("serve", "--port", 0).says("Ready.")
    table = Table(telegram, players).start()
    table.throw()
    backup = old.folder / "backup.gz"
    old.run("backup", backup)
    assert backup.stat().st_mode & 0o077 == 0
    board, button = table.button("throw")

    # A move after the backup is lost, so the chat has to be taken back.
    table.throw()
    assert serving.stop() == 0
    new.run("restore", backup)
    assert (new.home / "secret_key").read_text() == (old.home / "secret_key").read_text()
    new.start("bot").says("is running")
    eventually(lambda: telegram.current(board).buttons[0] == button)
    table.finish()
    assert table.button("rematch")[0].id == board.id

    # New rows find their ids free.
    Table(telegram, players).start()
    assert "clean. Matches: 2 (1 live)" in new.run("audit")


def test_every_row_survives_postgresql_and_back_and_a_bad_restore_changes_nothing(
    new_database, install
):
    first, second, third = install("first"), install("second"), install("third")
    second.env["DATABASE_URL"] = new_database()
    stored.load(stored.DUMPS[0], first)
    first.sql(
        "INSERT INTO bot_letter (chat_id, text, buttons, attachment, file_name, picture, "
        "asks_reply, created_at) VALUES (1, '龍', '[]', x'00ff80', '', '', 0, '2026-01-01')"
    )
    one, two, three, cut = (first.folder / f"{name}.gz" for name in ("1", "2", "3", "cut"))
    # As if made by an older version, with a migration still to come.
    first.run("migrate", "sessions", "zero")
    first.run("backup", one)
    second.run("restore", one, "--moving")
    assert second.sql("SELECT count(*) FROM django_session") == [(0,)]
    second.run("backup", two)

    cut.write_bytes(two.read_bytes()[:-2000])
    assert "cut short" in third.refusal("restore", cut)
    assert third.sql("SELECT name FROM sqlite_master") == []
    refusals = {
        "is in use": second.start("restore", two),
        "there already": second.start("backup", two),
        "not the backup's": third.start("restore", two, SECRET_KEY="another"),
    }
    assert all(process.says(why).ends() == 1 for why, process in refusals.items())
    third.run("restore", two, "--moving")
    third.run("backup", three)
    before, after = contents(one), contents(three)
    ours = [table for table in before if table.startswith(("core_", "bot_", "auth_user"))]
    for table in ours:
        for old, new in zip(before[table], after[table], strict=True):
            # The upgrade adds columns.
            assert old.items() <= new.items(), table
    assert third.sql("SELECT attachment FROM bot_letter") == [(b"\x00\xff\x80",)]

"""Backing up, restoring and moving to PostgreSQL, with matches in play."""

import gzip
import json
from unittest.mock import patch

from tests.operations.installation import Table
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


def test_a_live_match_moves_from_sqlite_to_postgresql_and_plays_on_in_its_message(
    migrated_database, install, telegram, players
):
    old, new = install("old"), install("new")
    old.copy_migrated()
    new.env["DATABASE_URL"] = migrated_database
    backup = old.folder / "backup.gz"
    with stored.running_bot(old, telegram):
        table = Table(telegram, players).start()
        table.throw()
        stored.rest(telegram)
        old.call("backup", backup)
        assert backup.stat().st_mode & 0o077 == 0
        board, button = table.button("throw")
        # A move after the backup is lost, so the chat has to be taken back.
        table.throw()
        assert telegram.current(board).buttons[0] != button

    new.run("restore", backup)
    assert (new.home / "secret_key").read_text() == (old.home / "secret_key").read_text()
    with stored.running_bot(new, telegram):
        table.until(lambda: telegram.current(board).buttons[0] == button)
        table.finish()
        assert table.button("rematch")[0].id == board.id
        # New rows find their ids free.
        Table(telegram, players).start()
    assert "clean. Matches: 2 (1 live)" in new.call("audit")


def test_every_row_survives_postgresql_and_back_and_a_bad_restore_changes_nothing(
    new_database, migrated_database, install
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
    first.call("migrate", "sessions", "zero")
    first.call("backup", one)
    second.call("restore", one, "--moving")
    assert second.sql("SELECT count(*) FROM django_session") == [(0,)]
    with patch.dict(third.env, DATABASE_URL=migrated_database):
        assert not {*second.sql(stored.SCHEMA)} ^ {*third.sql(stored.SCHEMA)}
    second.call("backup", two)

    cut.write_bytes(one.read_bytes()[:-2000])
    assert "cut short" in third.call_refused("restore", cut)
    assert third.sql("SELECT name FROM sqlite_master") == []
    assert "is in use" in second.call_refused("restore", two)
    assert "there already" in second.call_refused("backup", two)
    with patch.dict(third.env, SECRET_KEY="another"):
        assert "not the backup's" in third.call_refused("restore", two)
    third.call("restore", two, "--moving")
    third.call("backup", three)
    before, after = contents(one), contents(three)
    ours = [table for table in before if table.startswith(("core_", "bot_", "auth_user"))]
    for table in ours:
        for old, new in zip(before[table], after[table], strict=True):
            # The upgrade adds columns.
            assert old.items() <= new.items(), table
    assert third.sql("SELECT attachment FROM bot_letter") == [(b"\x00\xff\x80",)]

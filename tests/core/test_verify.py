"""No test here may touch the database, which proves that the command does not."""

import io
import shutil

import pytest
from django.core.management import CommandError, call_command

from tests.core.games.records.samples import DICE, DUEL, path_of, sample


def test_each_honest_record_gets_a_line_with_its_whole_commitment(capsys):
    call_command("verify", path_of(DICE), path_of(DUEL))
    assert capsys.readouterr().out.splitlines() == [
        f"{path_of(DICE)}: OK: chinchirorin, 5 moves, cycle, points 0 0 +250 -250; "
        f"commitment {sample(DICE)['commitment']}",
        f"{path_of(DUEL)}: OK: dragon, 59 moves, resign, points -10 +10; "
        f"commitment {sample(DUEL)['commitment']}",
    ]


def test_it_goes_on_after_bad_files_and_then_fails(tmp_path, capsys):
    illegal = "illegal/walk-too-far"
    (tmp_path / "notes.txt").write_text("milk, eggs")
    paths = [path_of(illegal), tmp_path / "gone", tmp_path, tmp_path / "notes.txt", path_of(DICE)]
    with pytest.raises(CommandError, match="4 of 5 did not verify") as caught:
        call_command("verify", *paths)
    assert caught.value.returncode == 1
    wrong, missing, folder, foreign, honest = capsys.readouterr().out.splitlines()
    assert 'FAILED: move 11 (seat 0, "a1-a4")' in wrong
    assert wrong.endswith(sample(illegal)["commitment"])
    assert "FAILED: cannot be read: No such file" in missing
    assert "FAILED: a folder" in folder
    assert "FAILED: cut short, or not JSON" in foreign
    assert ": OK: " in honest


def test_a_file_name_cannot_forge_a_line(tmp_path, capsys):
    with pytest.raises(CommandError):
        call_command("verify", tmp_path / "a: OK\n\x1b[2Kb")
    (line,) = capsys.readouterr().out.splitlines()
    assert line.isprintable()


def test_a_console_without_unicode_still_gets_its_line(tmp_path):
    console = io.TextIOWrapper(io.BytesIO(), encoding="ascii", write_through=True)
    call_command("verify", shutil.copy(path_of(DICE), tmp_path / "丼.json"), stdout=console)
    assert rb"\u4e3c.json: OK: " in console.buffer.getvalue()


def test_naming_no_file_is_not_a_pass():
    with pytest.raises(CommandError, match="FILE"):
        call_command("verify")

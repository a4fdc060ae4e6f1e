import os
import subprocess
import sys
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from core.games.records import read_file, verify

CLI = [sys.executable, "-c", "from admin_site.cli import main; main()", "simulate"]


def simulate(line, *more):
    out, err = StringIO(), StringIO()
    call_command("simulate", *line.split(), *more, stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


def run(line, home, **environment):
    env = {**os.environ, "DRAGONBOWL_HOME": str(home), **environment}
    return subprocess.run([*CLI, *line.split()], env=env, capture_output=True, text=True, cwd=home)


@pytest.mark.parametrize("game", ["chinchirorin", "dragon"])
def test_each_match_leaves_a_record_that_verifies(game, tmp_path):
    simulate(f"--game {game} --matches 3 --seed 5 --records", str(tmp_path / "new" / "folder"))
    assert [verify(read_file(path)).game for path in tmp_path.rglob("*.json")] == [game] * 3


def test_the_summary_is_on_stdout_and_progress_and_times_on_stderr():
    out, err = simulate("--game dragon --matches 2 --seed 5 --quick --players Normal,random")
    assert out.startswith("Five Elements Dragon, rule set 2, quick game, normal against random: 2 ")
    assert "Seat 0 (normal) wins" in out
    assert "Played 2 of 2" in err
    assert "Decision time (normal, arena)" in err
    assert "Decision time" not in out


def test_the_two_rule_sets_leave_different_records_for_one_seed(tmp_path):
    for option in ("", "--ruleset 1"):
        simulate(f"--game dragon --matches 1 --seed 5 --quick {option} --records", str(tmp_path))
    assert sorted(read_file(path)["format"] for path in tmp_path.iterdir()) == [1, 2]


def test_the_dice_summary_shows_the_exact_odds():
    out, _ = simulate("--game chinchirorin --matches 1 --seats 2 --seed 5")
    (edge,) = (line for line in out.splitlines() if line.startswith("Banker's edge"))
    assert edge.split()[2] == "5.24%"


def test_a_run_without_a_seed_shows_the_one_that_repeats_it():
    out, _ = simulate("--game chinchirorin --matches 5")
    seed = out.split("seed ")[1].split(".")[0]
    assert simulate(f"--game chinchirorin --matches 5 --seed {seed}")[0] == out
    assert simulate(f"--game chinchirorin --matches 5 --seed {seed}1")[0][-900:] != out[-900:]


def test_a_seed_repeats_whatever_the_hash_seed_and_the_jobs(tmp_path):
    def outcome(n):
        line = "--game dragon --quick --players hard,normal --matches 1 --seed 3"
        done = run(f"{line} --jobs {n} --records {n}", tmp_path, PYTHONHASHSEED=n)
        assert done.returncode == 0, done.stderr
        return done.stdout, {path.name: path.read_bytes() for path in (tmp_path / n).iterdir()}

    assert outcome("1") == outcome("2")


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("--game dragon --matches 0", "--matches must be at least 1"),
        ("--game dragon --matches 1 --jobs 0", "--jobs must be at least 1"),
        ("--game dragon --matches 1 --players hard", "two names"),
        ("--game dragon --matches 1 --players hard,expert", 'No player "expert". Choose from easy'),
        ("--game dragon --matches 1 --seats 3", "--seats is for chinchirorin"),
        (f"--game dragon --matches 1 --seed {10**40}", "at most 40 digits"),
        ("--game dragon --matches 1 --ruleset 3", "--ruleset must be 1 or 2"),
        ("--game dragon --matches 1 --ruleset 1 --players staller,easy", "under rule set 1"),
        ("--game chinchirorin --matches 1 --ruleset 2", "--ruleset is for dragon"),
        ("--game chinchirorin --matches 1 --quick", "are for dragon"),
        ("--game chinchirorin --matches 1 --seats 13", "from 2 to 12"),
    ],
)
def test_bad_options_are_refused(line, says):
    with pytest.raises(CommandError, match=says):
        simulate(line)


def test_an_unreadable_argument_gets_one_line(tmp_path):
    done = run("--game dragon --matches many", tmp_path)
    (line,) = done.stderr.splitlines()
    assert "--matches" in line
    assert done.returncode == 2


def test_a_file_in_place_of_the_folder_is_left_alone(tmp_path):
    taken = tmp_path / "taken"
    taken.write_text("mine")
    with pytest.raises(CommandError, match="not a folder"):
        simulate("--game chinchirorin --matches 1 --records", str(taken))
    assert taken.read_text() == "mine"

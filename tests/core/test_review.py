import json
from functools import partial

import pytest
from django.core.management import CommandError, call_command

from core.games.dragon.review import review
from core.management.commands import review as command
from tests.core.games.records.samples import DICE, SEALS, path_of, sample


@pytest.fixture(autouse=True)
def small_budget(monkeypatch):
    monkeypatch.setattr(command, "review", partial(review, positions=100))


def test_both_forms_name_the_same_moves_and_a_name_cannot_steer_the_terminal(tmp_path, capsys):
    record, path = sample(SEALS), tmp_path / "saved by Notepad.json"
    record["seats"][0]["name"] = "Fox\n\x1b[2K"
    path.write_text(json.dumps(record), encoding="utf-16")
    call_command("review", path, "--json")
    moments = json.loads(capsys.readouterr().out)["moments"]
    call_command("review", path)
    text = capsys.readouterr().out
    assert moments and all(line.isprintable() for line in text.split("\n"))
    for moment in moments:
        written = record["moves"][moment["move"] - 1]
        assert written["seat"] == moment["seat"]
        assert f"move {moment['move']}: {written['move']} (" in text
        assert f"Better was {moment['better']} (" in text and moment["why"] in text


def test_a_duel_that_was_hardly_begun_has_nothing_to_tell(capsys):
    call_command("review", path_of("ruleset-2/aborted"), "--json")
    assert json.loads(capsys.readouterr().out)["points"][-1]["chances"] == [0.5, 0.5]


@pytest.mark.parametrize(
    ("path", "error"),
    [
        (path_of(DICE), "a record of chinchirorin, and only duels can be reviewed"),
        (path_of("illegal/walk-too-far"), "move 11 "),
        (path_of("gone"), "cannot be read: No such file"),
        (path_of(DICE).parent, "a folder"),
        (__file__, "not JSON"),
    ],
)
def test_what_cannot_be_reviewed_is_refused_with_its_cause(path, error):
    with pytest.raises(CommandError, match=error):
        call_command("review", path)

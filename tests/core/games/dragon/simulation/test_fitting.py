import random
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from core.games.dragon.computer.weights import FILE, FITTED, chance_of, dumps, loads
from core.games.dragon.simulation.fitting.guess import FIRST_GUESS
from core.games.dragon.simulation.fitting.regression import regress


def fit(line):
    out, err = StringIO(), StringIO()
    call_command("fit_dragon", *line.split(), stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


def regressed(true_weights):
    rng = random.Random(1)
    rows = [(rng.gauss(0, 1), rng.gauss(0, 1)) for _ in range(300)]
    targets = [chance_of(true_weights[0] * x + true_weights[1] * y) for x, y in rows]
    return regress(rows, targets, prior=[0.5, 0.5], pull=0.01)


def test_regression_finds_the_weights_behind_its_targets():
    assert regressed([1, 0.2]) == pytest.approx([1, 0.2], abs=0.02)


def test_regression_gives_no_negative_weight():
    assert regressed([1, -1])[1] == 0


def test_a_seed_gives_the_same_weights_and_another_seed_others():
    (first, note), (again, _), (other, _) = (
        fit(f"--generations 1 --matches 2 --seed {seed}") for seed in (5, 5, 6)
    )
    assert first == again != other
    assert all(loads(first)[ruleset] != guess for ruleset, guess in FIRST_GUESS.items())
    assert "are not the shipped weights" in note


def test_the_shipped_file_is_laid_out_as_the_command_prints_it():
    assert dumps(FITTED) == FILE.read_text()


def test_a_fit_of_no_matches_is_refused():
    with pytest.raises(CommandError, match="at least 1"):
        fit("--matches 0")

from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from core.games.dragon.puzzles import Theme, shipped
from core.games.dragon.puzzles.mining.solving import Node, is_puzzle, solve
from core.games.dragon.puzzles.puzzle import position
from core.games.dragon.puzzles.shipped import FILE
from core.games.dragon.rules.elements import Element
from tests.core.games.dragon.boards import board


def lacking(picture, south, north=""):
    """North has no seal, unless told which it lacks."""
    every = frozenset(Element)
    theirs = every - {Element(north)} if north else frozenset()
    return position(board(picture), (every - {Element(south)}, theirs))


def test_mining_again_gives_the_first_shipped_puzzles():
    out = StringIO()
    call_command("mine_puzzles", matches=14, stdout=out, stderr=StringIO())
    assert out.getvalue().count("\n") >= 2
    assert FILE.read_text().startswith(out.getvalue())


def test_mining_needs_a_match():
    with pytest.raises(CommandError, match="at least 1"):
        call_command("mine_puzzles", matches=0)


@pytest.mark.parametrize("theme", Theme)
def test_a_shipped_puzzle_of_each_theme_is_solved_the_same_again(theme):
    puzzle = next(p for p in shipped().values() if theme in p.themes and p.turns == 2)
    assert is_puzzle(Node.at(puzzle.start), 2)
    assert solve(puzzle.start, 2) == puzzle


def test_a_rebirth_is_a_theme_only_if_the_win_needs_it():
    needed = solve(lacking("2 . WO4", "fire"), 2)
    assert (needed.line(), needed.themes) == (["b2-b3", "pass", "b3-c5"], (Theme.REBIRTH,))
    idle = solve(lacking("3 . WA1 . . EA1", "earth"), 2)
    assert (idle.line(), idle.themes) == (["e3-e4", "pass", "e4-e5"], ())


def test_a_walk_into_the_way_of_the_other_fifth_seal_is_a_block():
    # North's only way to a5 is down its file, and one wood dragon cannot harm its equal.
    picture = """
        8 wo3
        7 .   .   WO3
        """
    start = lacking(picture, "wood", north="wood")
    puzzle = solve(start, 2)
    assert (puzzle.solutions, puzzle.themes) == (["c7-a6", "c7-a7"], (Theme.BLOCK,))
    assert puzzle.answers.refutation("c7-b5") == "a8-a5"

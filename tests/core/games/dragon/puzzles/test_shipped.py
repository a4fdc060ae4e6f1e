import json
import random
from collections import Counter
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from core.games.dragon.game import DRAGON
from core.games.dragon.puzzles import HARDEST, Mistake, Theme, judge, shipped
from core.games.protocol import IllegalMove
from tests.core.games.dragon.boards import play
from tests.core.games.dragon.puzzles import plain

PUZZLES = list(shipped().values())
EVENTS = {Theme.REBIRTH: "reborn", Theme.GROWTH: "grew", Theme.FUSION: "fused"}


def of_length(turns):
    return [puzzle for puzzle in PUZZLES if puzzle.turns == turns]


def turns_of(attempt):
    """Every point that right moves lead to."""
    yield attempt
    for move in attempt.answers.right if attempt.answers else ():
        yield from turns_of(attempt.after(move))


def in_mirror(text):
    return text.translate(str.maketrans("abcdefghi", "ihgfedcba"))


def test_there_are_400_of_every_length_theme_and_difficulty():
    assert len(PUZZLES) >= 400
    assert {puzzle.turns for puzzle in PUZZLES} == {2, 3, 4}
    assert {theme for puzzle in PUZZLES for theme in puzzle.themes} == set(Theme)
    assert {puzzle.difficulty for puzzle in PUZZLES} == set(range(1, HARDEST + 1))
    assert {len(puzzle.solutions) for puzzle in PUZZLES} == {1, 2}


def test_no_two_share_their_squares_or_their_line_even_in_a_mirror():
    seen = Counter()
    for puzzle in PUZZLES:
        line = " ".join(puzzle.line()[::2])
        squares = [f"{square}{int(each.side)}" for square, each in puzzle.start.arena.items()]
        seen.update({line, in_mirror(line)})
        seen.update({frozenset(squares), frozenset(map(in_mirror, squares))})
    assert max(seen.values()) == 1


def test_by_the_engine_every_line_wins_on_its_last_turn_and_shows_its_themes():
    for puzzle in PUZZLES:
        for attempt in turns_of(judge(puzzle)):
            if attempt.answers:
                for reply, moves in attempt.answers.refuted.items():
                    assert play(attempt.duel, moves[-1], reply).outcome != ("five_towers", 0)
                continue
            assert attempt.solved and attempt.turns_left == 0
            assert attempt.duel.outcome == ("five_towers", 0)
            own = [each for _, events in attempt.played for each in events if each["seat"] == 0]
            kinds = {each["kind"] for each in own}
            assert {EVENTS[theme] for theme in puzzle.themes if theme in EVENTS} <= kinds
            if Theme.KILL in puzzle.themes:
                assert any(each["blow"][1] == 0 for each in own if "blow" in each)


def width(puzzle):
    return len(DRAGON.moves(puzzle.start)) * len(DRAGON.moves(play(puzzle.start, "pass")))


# A plain search is too slow for more.
SAMPLE = [
    *(
        (puzzle, 2)
        for turns in (2, 3, 4)
        for puzzle in random.Random(1).sample(of_length(turns), 2)
    ),
    (min(of_length(3), key=width), 3),
]


@pytest.mark.parametrize(("puzzle", "last"), SAMPLE, ids=[each.id for each, _ in SAMPLE])
def test_a_plain_search_agrees_on_the_last_turns(puzzle, last):
    attempt = judge(puzzle, puzzle.line()[::2][: puzzle.turns - last])
    assert not plain.is_won(attempt.duel, last - 1)
    for move in attempt.legal:
        after = attempt.after(move)
        if after.mistake:
            assert not plain.is_won(after.duel, last - 1)
        else:
            assert plain.is_won(play(attempt.duel, move), last - 1)
            assert not plain.is_won(after.duel, last - 2)


def test_a_wrong_move_ends_the_attempt_with_its_refutation():
    puzzle = next(each for each in PUZZLES if each.answers.refuted)
    reply, (move, *_) = next(iter(puzzle.answers.refuted.items()))
    attempt = judge(puzzle, [move])
    assert attempt.mistake == Mistake(move, reply)
    assert [made for made, _ in attempt.played] == [move, reply]
    assert not attempt.solved and not attempt.legal


@pytest.mark.parametrize("moves", [["resign"], ["a1-a1"], [""], ["pass", "pass"]])
def test_what_is_no_move_or_comes_after_the_end_is_refused(moves):
    with pytest.raises(IllegalMove):
        judge(PUZZLES[0], moves)


def test_the_command_writes_a_file_for_each(tmp_path):
    call_command("puzzles", tmp_path / "new", stdout=StringIO())
    files = [json.loads(file.read_text()) for file in (tmp_path / "new").iterdir()]
    assert {saved["id"] for saved in files} == set(shipped())
    for saved in files:
        puzzle = shipped()[saved["id"]]
        assert (saved["format"], saved["mover"], saved["turns"]) == (1, "south", puzzle.turns)
        assert saved["solutions"] == puzzle.solutions
        assert saved["dragons"].keys() == puzzle.start.arena.keys()
        assert set(saved["seals"]["north"]) == puzzle.start.seals[1]


def test_the_command_refuses_a_file_for_a_folder(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(CommandError, match="it is not a folder"):
        call_command("puzzles", tmp_path / "file")

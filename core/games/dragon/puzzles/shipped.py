"""The puzzles that come with the program. `dragonbowl mine_puzzles` prints their file."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from core.games.dragon.puzzles.puzzle import Puzzle

FILE = Path(__file__).with_name("puzzles.jsonl")


@cache
def shipped() -> Mapping[str, Puzzle]:
    """By id, in the order in which they were mined."""
    lines = FILE.read_text(encoding="utf-8").splitlines()
    return {puzzle.id: puzzle for puzzle in map(Puzzle.from_json, map(json.loads, lines))}


def as_line(puzzle: Puzzle) -> str:
    return json.dumps(puzzle.to_json() | {"answers": puzzle.answers}, separators=(",", ":"))

"""Choosing puzzles from self-play. The same seed and matches give the same puzzles."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile

from core.games.dragon.puzzles.mining.selfplay import positions
from core.games.dragon.puzzles.mining.solving import Node, TooOpen, is_puzzle, solve
from core.games.dragon.puzzles.puzzle import Puzzle, Theme
from core.games.dragon.rules.arena import FILES, Side
from core.games.dragon.rules.moves import MARCH
from core.games.dragon.rules.state import Duel

# How many to find, by their turns. Those with a rare theme are taken beyond that.
WANTED = {4: 60, 3: 170, 2: 180}
RARE = frozenset({Theme.BLOCK, Theme.GROWTH, Theme.FUSION})
# The largest share of a length that may have the same themes.
SAME_THEMES = 0.4
# South's moves times North's, by turns. Wider positions take too long to prove.
WIDEST = {4: 2000, 3: 8000}
FEWEST_DRAGONS = 4

_MIRROR = str.maketrans(FILES, FILES[::-1])


def mine(seed: int, matches: int) -> Iterator[Puzzle]:
    """At most one from each match, and no two with the same idea."""
    found: Counter[int] = Counter()
    kinds: Counter[tuple[int, tuple[Theme, ...]]] = Counter()
    seen: set[str] = set()
    for match in range(matches):
        lengths = [turns for turns, wanted in WANTED.items() if found[turns] < wanted]
        for puzzle in _candidates(seed, match, lengths):
            kind = puzzle.turns, puzzle.themes
            has_room = puzzle.turns in lengths and kinds[kind] < SAME_THEMES * WANTED[puzzle.turns]
            if (has_room or _is_rare(puzzle)) and seen.isdisjoint(_ideas(puzzle)):
                found[puzzle.turns] += 1
                kinds[kind] += 1
                seen |= _ideas(puzzle)
                yield puzzle
                break


def _candidates(seed: int, match: int, lengths: list[int]) -> Iterator[Puzzle]:
    """A match's puzzles: short ones with a rare theme, which cost little, and then the longest."""
    crowded = takewhile(_is_crowded, positions(seed, match))
    starts = list({(*start.arena.items(), start.seals): start for start in crowded}.values())
    short = list(_of_length(starts, 2))
    yield from filter(_is_rare, short)
    for turns in lengths:
        yield from short if turns == 2 else _of_length(starts, turns)


def _of_length(starts: list[Duel], turns: int) -> Iterator[Puzzle]:
    for start in starts:
        node = Node.at(start)
        if (turns not in WIDEST or node.width <= WIDEST[turns]) and is_puzzle(node, turns):
            with suppress(TooOpen):
                yield solve(start, turns)


def _is_crowded(start: Duel) -> bool:
    sides = [dragon.side for dragon in start.arena.values()]
    return len(sides) >= FEWEST_DRAGONS and set(sides) == set(Side)


def _is_rare(puzzle: Puzzle) -> bool:
    return not RARE.isdisjoint(puzzle.themes)


def _ideas(puzzle: Puzzle) -> set[str]:
    """For each solution, the solver's moves to the end, read the same in a mirror."""
    lines = (puzzle.line(first)[::2] for first in puzzle.solutions)
    spelt = (" ".join(filter(MARCH.fullmatch, line)) for line in lines)
    return {min(each, each.translate(_MIRROR)) for each in spelt}

"""From a position to a puzzle: its answers, themes and difficulty.

Choices go by the moves' spelling, so the order in which the board lists them changes nothing.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice

import numpy as np

from core.games.dragon.computer import board as fast
from core.games.dragon.computer.jit import Ints
from core.games.dragon.computer.position import NAMES, board_of, moves_on, written
from core.games.dragon.puzzles.attempt import Attempt, judge
from core.games.dragon.puzzles.mining import proof
from core.games.dragon.puzzles.puzzle import HARDEST, SOLVER, Answers, Puzzle, Theme
from core.games.dragon.rules.arena import TOWERS, distance
from core.games.dragon.rules.moves import PASS
from core.games.dragon.rules.state import Duel, March

LONGEST = 4
MOST_SOLUTIONS = 2
# In any later turn.
MOST_RIGHT = 6
DENIALS = {
    Theme.KILL: proof.KILLS,
    Theme.REBIRTH: proof.REBIRTH,
    Theme.GROWTH: proof.GROWTH,
    Theme.FUSION: proof.FUSION,
}
UPKEEP = {"reborn": Theme.REBIRTH, "grew": Theme.GROWTH, "fused": Theme.FUSION}
# Wrong moves that only a good reply refutes.
MANY_NEAR_MISSES = 5

_SCRATCH = np.zeros(2 * LONGEST * proof.PLY, np.int64)


class TooOpen(Exception):
    """So many moves win in a later turn that nothing is left to find."""


class Node:
    """A position on the compiled board."""

    def __init__(self, board: Ints, north_moves: bool = False, over: bool = False) -> None:
        self.board = board
        self.north_moves = north_moves
        # The move that led here gained a fifth seal.
        self.over = over

    @classmethod
    def at(cls, start: Duel) -> "Node":
        return cls(board_of(start.view(SOLVER)))

    @cached_property
    def moves(self) -> dict[str, int]:
        return dict(sorted((written(self.board, move), move) for move in moves_on(self.board)))

    def after(self, move: int) -> "Node":
        board = np.empty_like(self.board)
        return Node(board, not self.north_moves, fast.make(self.board, move, board) == fast.WON)

    def is_won(self, turns: int, denied: int = proof.NOTHING) -> bool:
        """By South, within that many turns."""
        if self.over or not turns:
            return self.over and self.north_moves
        return proof.forced(self.board, self.north_moves, turns, denied, _SCRATCH)

    def winning_moves(self, turns: int) -> Iterator[str]:
        return (name for name, move in self.moves.items() if self.after(move).is_won(turns - 1))

    def replies(self) -> list[str]:
        """North's moves, the most natural first: kills, then those nearest a missing tower."""
        seals = self.board[fast.SEALS]
        missing = [tower for place, tower in enumerate(TOWERS) if not seals >> place & 1]

        def oddness(name: str) -> tuple[int, int]:
            if name == PASS:
                return 2, 0
            march = March.parse(name)
            kills = march.attack and self.after(self.moves[name]).size < self.size
            return not kills, min(distance(march.end, tower) for tower in missing)

        return sorted(self.moves, key=oddness)

    @property
    def width(self) -> int:
        """The mover's moves times the other side's."""
        return len(moves_on(self.board)) * len(moves_on(self.after(fast.PASS).board))

    @property
    def size(self) -> int:
        return int(self.board[fast.END]) - fast.PIECES


def is_puzzle(node: Node, turns: int) -> bool:
    if node.is_won(turns - 1) or not node.is_won(turns):
        return False
    return len(list(islice(node.winning_moves(turns), MOST_SOLUTIONS + 1))) <= MOST_SOLUTIONS


def solve(start: Duel, turns: int) -> Puzzle:
    """For a position that `is_puzzle`. Raises `TooOpen`."""
    node = Node.at(start)
    answers = _answers(node, turns)
    puzzle = Puzzle(start, turns, 0, (), answers)
    # A theme that only some other defence calls for would not be seen in play.
    needed = {
        each for each in _in_every_line(judge(puzzle)) if not node.is_won(turns, DENIALS[each])
    }
    if _needs_block(node, turns, answers):
        needed.add(Theme.BLOCK)
    themes = tuple(theme for theme in Theme if theme in needed)
    return replace(puzzle, themes=themes, difficulty=_difficulty(turns, themes, answers))


def _in_every_line(attempt: Attempt) -> set[Theme]:
    if attempt.answers:
        return set.intersection(*(_in_every_line(attempt.after(m)) for m in attempt.answers.right))
    own = [event for _, events in attempt.played for event in events if event["seat"] == SOLVER]
    shown = {UPKEEP[event["kind"]] for event in own if event["kind"] in UPKEEP}
    kills = any(event["kind"] == "attacked" and not event["blow"][1] for event in own)
    return shown | {Theme.KILL} if kills else shown


def _answers(node: Node, turns: int) -> Answers:
    """`turns` is the fewest that win, and stays so, since each reply lasts longest."""
    winning = list(islice(node.winning_moves(turns), MOST_RIGHT + 1))
    if len(winning) > MOST_RIGHT:
        raise TooOpen
    right: dict[str, tuple[str, Answers] | None] = dict.fromkeys(winning)
    for name in winning if turns > 1 else ():
        after = node.after(node.moves[name])
        reply = _first_to_outlast(after, turns - 2)
        right[name] = reply, _answers(after.after(after.moves[reply]), turns - 1)
    refuted: dict[str, list[str]] = {}
    for name, move in node.moves.items():
        if name not in right and (reply := _refutation(node.after(move), turns - 1)) != PASS:
            refuted.setdefault(reply, []).append(name)
    return Answers(right, refuted)


def _first_to_outlast(node: Node, turns: int) -> str:
    return next(each for each in node.replies() if not node.after(node.moves[each]).is_won(turns))


def _refutation(node: Node, turns: int) -> str:
    if fast.seal_count(node.board[fast.SEALS + 1]) == len(TOWERS) - 1:
        onto_towers = (move for move in moves_on(node.board) if NAMES[move & 127] in TOWERS)
        if wins := [written(node.board, move) for move in onto_towers if node.after(move).over]:
            return min(wins)
    return _first_to_outlast(node, turns) if node.after(fast.PASS).is_won(turns) else PASS


def _needs_block(node: Node, turns: int, answers: Answers) -> bool:
    """Whether every way to win has a walk into the path of a reply that would have refuted it."""

    def has_block(name: str, reply: str, later: Answers) -> bool:
        after = node.after(node.moves[name])
        return _blocks(node, name, turns) or _needs_block(
            after.after(after.moves[reply]), turns - 1, later
        )

    return all(then and has_block(name, *then) for name, then in answers.right.items())


def _blocks(node: Node, name: str, turns: int) -> bool:
    if name == PASS or (walk := March.parse(name)).attack:
        return False
    before, after = node.after(fast.PASS), node.after(node.moves[name])
    for reply, move in before.moves.items():
        # An attack on the square that was left is dodged, not blocked.
        if reply in after.moves or reply.endswith(walk.start):
            continue
        if before.after(move).over:
            return True
        if not reply.endswith(walk.end) and not after.after(move).is_won(turns - 1):
            return True
    return False


def _difficulty(turns: int, themes: tuple[Theme, ...], answers: Answers) -> int:
    """A rule of thumb: mostly the length, then whatever hides the first move."""
    hidden = (
        len(answers.right) == 1,
        not any("x" in move or move[3:] in TOWERS for move in answers.right),
        sum(map(len, answers.refuted.values())) >= MANY_NEAR_MISSES,
        len(themes) > 1,
    )
    return min(HARDEST, {2: 1, 3: 4, 4: 6}[turns] + sum(hidden))

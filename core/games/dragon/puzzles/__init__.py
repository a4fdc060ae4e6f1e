"""Puzzles: positions in which South forces the fifth seal. Playing one needs no search."""

from core.games.dragon.puzzles.attempt import Attempt, Mistake, judge
from core.games.dragon.puzzles.puzzle import HARDEST, SOLVER, Puzzle, Theme
from core.games.dragon.puzzles.shipped import shipped

__all__ = ["HARDEST", "SOLVER", "Attempt", "Mistake", "Puzzle", "Theme", "judge", "shipped"]

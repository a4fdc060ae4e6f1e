"""How well a computer plays."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from core.games.dragon.computer.weights import FITTED, Weights


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
    MASTER = "master"


class Style(NamedTuple):
    # The budget is never a clock, so that a seed gives the same match on any machine.
    positions: int
    # How many deals each choice of a card is played out on. With none, it just collects sets.
    deals: int = 0
    # How many turns it looks ahead at most, and how many kills it follows beyond them.
    depth: int = 16
    kills: int = 4
    # The standard deviation of its misjudgement of each move, in log-odds.
    noise: float = 0
    # What its own dragons to come are worth to it, beside the opponent's.
    greed: float = 1
    weights: Mapping[int, Weights] = FITTED


STYLES: Mapping[Level, Style] = {
    Level.EASY: Style(0, depth=1, kills=0, noise=0.27),
    Level.NORMAL: Style(0, depth=1, kills=2, noise=0.1),
    # With master's card play too, it would win over a third of its full games against master.
    Level.HARD: Style(2_500, depth=3),
    Level.MASTER: Style(120_000, deals=1_500),
}

"""Computer players. Each sees one seat's view and nothing else."""

from core.games.dragon.computer.level import Level
from core.games.dragon.computer.player import choose

__all__ = ["Level", "choose"]

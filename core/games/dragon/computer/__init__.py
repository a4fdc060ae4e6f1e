"""Computer players. Each sees one seat's view and nothing else."""

from core.games.dragon.computer.player import Level, choose

__all__ = ["Level", "choose"]

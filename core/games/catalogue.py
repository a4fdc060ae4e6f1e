"""The games by the names that records and the database use."""

from collections.abc import Mapping
from typing import Any

from core.games.chinchirorin.game import CHINCHIRORIN
from core.games.dragon.game import DRAGON
from core.games.protocol import Game

GAMES: Mapping[str, Game[Any, Any]] = {game.name: game for game in (CHINCHIRORIN, DRAGON)}
# The record format of each rule set after a game's first.
LATER_FORMATS: Mapping[tuple[str, int], int] = {(DRAGON.name, 2): 2}

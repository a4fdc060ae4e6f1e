"""The games' frontends, by the names that the database uses."""

from collections.abc import Mapping

from bot.games.chinchirorin.frontend import ChinchirorinFrontend
from bot.games.dragon.frontend import DragonFrontend
from bot.games.frontend import Frontend
from bot.games.puzzles import Puzzles

FRONTENDS: Mapping[str, Frontend] = {
    frontend.policy.name: frontend for frontend in (ChinchirorinFrontend(), DragonFrontend())
}


def puzzles() -> Puzzles:
    """Of the first game that has any."""
    return next(each.puzzles for each in FRONTENDS.values() if each.puzzles)

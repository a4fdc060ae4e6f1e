import pytest

from bot.dispatch import routes
from bot.games.registry import FRONTENDS
from core.games.catalogue import GAMES
from core.games.registry import POLICIES
from tests.third_game.nim import NimFrontend


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    """What a line in each of the three registries would do."""
    frontend = NimFrontend()
    monkeypatch.setitem(GAMES, "nim", frontend.policy.engine)
    monkeypatch.setitem(POLICIES, "nim", frontend.policy)
    monkeypatch.setitem(FRONTENDS, "nim", frontend)
    # The routes were read from the frontends on import.
    monkeypatch.setattr(routes, "COMMANDS", routes.COMMANDS | routes.commands_of(frontend))
    monkeypatch.setattr(routes, "TAPS", routes.TAPS | frontend.taps)

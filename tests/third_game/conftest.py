import pytest

from bot.games.registry import FACES
from bot.routing import routes
from core.games.catalogue import GAMES
from core.policies.registry import POLICIES
from tests.third_game.nim import NimFace


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    """What a line in each of the three registries would do."""
    face = NimFace()
    monkeypatch.setitem(GAMES, "nim", face.policy.engine)
    monkeypatch.setitem(POLICIES, "nim", face.policy)
    monkeypatch.setitem(FACES, "nim", face)
    # The routes were read from the faces on import.
    monkeypatch.setattr(routes, "COMMANDS", routes.COMMANDS | routes.commands_of(face))
    monkeypatch.setattr(routes, "TAPS", routes.TAPS | face.taps)

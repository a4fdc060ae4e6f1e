import pytest

from bot.practice.limits import Throttle
from bot.practice.server import running
from bot.practice.telegram import Ephemeral, Limits, Telegram
from tests.bot.practice.client import connected, keyboard


@pytest.fixture(scope="module")
def served():
    world = Telegram(seed=1)
    with running(world) as url, connected(world.token, url) as client:
        yield world, url, client


@pytest.fixture
def world(served):
    """The module's stand-in with its switches put back; each test makes its own chats."""
    world, _, client = served
    world.limits, world.throttle = Limits.lifted(), Throttle()
    world.ephemeral, world.privacy_mode, world.updates.allowed = Ephemeral(), True, []
    world.updates.paced = False
    world.faults.clear()
    client.delete_webhook(drop_pending_updates=True)
    return world


@pytest.fixture
def api(served, world):
    return served[2]


@pytest.fixture
def api_url(served, world):
    return f"{served[1]}/bot{world.token}"


@pytest.fixture
def fox(world):
    return world.add_user("Fox")


@pytest.fixture
def crane(world):
    return world.add_user("Crane", "ja")


@pytest.fixture
def group(world, fox, crane):
    return world.add_group("Table", [crane], admins=[fox])


@pytest.fixture
def board(world, api, group):
    api.send_message(group.id, "Board", reply_markup=keyboard(["Join", "Leave"]))
    return world.messages(group)[-1]

"""What the Bot API server does to a bot that asks too often."""

import pytest
from telegram.error import RetryAfter

from tests.bot.practice.client import refused


@pytest.fixture(autouse=True)
def paced(world, time_machine):
    world.updates.paced = True
    world.skip(3)
    time_machine.move_to(1_800_000_000, tick=False)


def test_an_offset_repeated_within_half_a_second_gets_one_update(world, api, fox):
    for text in ("one", "two", "three"):
        world.say(fox, fox, text)
    first = api.get_updates()
    assert [len(first), len(api.get_updates())] == [3, 1]
    world.skip(0.5)
    assert len(api.get_updates()) == 3
    assert len(api.get_updates(first[1].update_id)) == 2


def test_an_offset_repeated_within_three_seconds_is_held_that_long(world, api, monkeypatch):
    held = []

    async def hold(ready, seconds):
        held.append(seconds)

    monkeypatch.setattr(world.updates.bell, "until", hold)
    for pause, offset, timeout in [(0, 7, 1), (2.9, 7, 1), (0, 7, 9), (3, 7, 1), (0, 8, 0)]:
        world.skip(pause)
        api.get_updates(offset, timeout=timeout)
    assert held == [1, 3, 9, 1, 0]


def test_a_webhook_can_be_set_once_a_second(world, api):
    api.set_webhook("http://127.0.0.1:9/first")
    with pytest.raises(RetryAfter):
        api.set_webhook("http://127.0.0.1:9/second")
    world.skip(1)
    with refused("secret token is too long"):
        api.set_webhook("http://127.0.0.1:9/second", secret_token="x" * 257)
    assert api.delete_webhook()

"""The pacer against the stand-in's own throttle, on a clock that jumps instead of waiting."""

import asyncio
import random
import selectors
from itertools import pairwise
from types import SimpleNamespace

import pytest

from bot.delivery import pacing
from bot.practice.limits import Limits, Throttle


class Jumping(selectors.SelectSelector):
    now = 1000.0

    def select(self, timeout=None):
        self.now += timeout
        return []


@pytest.fixture
def loop(monkeypatch):
    clock = Jumping()
    loop = asyncio.SelectorEventLoop(clock)
    loop.time = lambda: clock.now
    monkeypatch.setattr(pacing, "time", SimpleNamespace(monotonic=loop.time))
    yield loop
    loop.close()


def send(loop, chats, seconds, think=lambda rng: 0, lag=lambda rng: 0):
    """When each chat's messages arrived, and how long each waited. A 429 is raised."""
    pacer, throttle, rng = pacing.Pacer(True), Throttle(), random.Random(1)
    end, arrived, waits = loop.time() + seconds, {chat: [] for chat in chats}, []

    async def lane(chat):
        allowance = pacer.allowance(chat)
        while loop.time() < end:
            await asyncio.sleep(think(rng))
            wanted = loop.time()
            await asyncio.sleep(allowance.ready_at() - loop.time())
            slot = await pacer.slot()
            waits.append(loop.time() - wanted)
            await asyncio.sleep(rng.uniform(0.02, 0.05) + lag(rng))
            throttle.spend(Limits(), chat, loop.time())
            arrived[chat].append(loop.time())
            await asyncio.sleep(rng.uniform(0.02, 0.05))
            allowance.spend(loop.time())
            pacer.answered(slot)

    async def lanes():
        await asyncio.gather(*map(lane, chats))

    loop.run_until_complete(lanes())
    return arrived, waits


def test_a_busy_group_uses_its_allowance_with_no_429_and_no_long_stall(loop):
    arrived, _ = send(loop, [-1], 600)
    assert len(arrived[-1]) >= 19 * 10
    assert max(later - earlier for earlier, later in pairwise(arrived[-1])) < 6


def test_a_group_that_plays_in_bursts_never_stalls_long(loop):
    _, waits = send(loop, [-1], 3600, think=lambda rng: rng.choice([0] * 12 + [2, 5, 20, 70]))
    assert max(waits) < 6


def test_a_group_at_an_ordinary_pace_never_waits(loop):
    _, waits = send(loop, [-1], 600, think=lambda rng: rng.uniform(4, 8))
    assert max(waits) < 1


def test_a_private_chat_gets_about_one_message_a_second(loop):
    arrived, _ = send(loop, [1], 120)
    assert len(arrived[1]) >= 110


def test_many_chats_share_the_whole_allowance_evenly(loop):
    arrived, waits = send(loop, range(-200, 0), 120)
    counts = [len(times) for times in arrived.values()]
    assert sum(counts) >= 28 * 120 and max(counts) - min(counts) <= 1
    assert max(waits) < 200 / 28


def test_messages_that_are_held_up_on_their_way_bring_no_429_and_cost_little(loop):
    arrived, _ = send(loop, range(-200, 0), 120, lag=lambda rng: 0.2 * (rng.random() < 0.1))
    assert sum(map(len, arrived.values())) >= 0.9 * 30 * 120 + len(arrived)


def test_a_message_that_is_held_up_for_most_of_a_second_brings_no_429(loop):
    arrived, _ = send(loop, range(-200, 0), 120, lag=lambda rng: 0.85 * (rng.random() < 0.05))
    assert sum(map(len, arrived.values())) >= 0.9 * 30 * 120


def test_backing_off_does_not_shorten_the_wait_that_telegram_asked_for(loop):
    allowance = pacing.Allowance()
    allowance.pause(30)
    allowance.back_off()
    assert allowance.ready_at() == loop.time() + 30


@pytest.mark.parametrize(
    ("ago", "blamed"),
    [([20, 10, 0], False), ([0.9, 0.6, 0.3, 0], True), (range(42, -1, -2), True)],
)
def test_a_429_is_blamed_on_ephemeral_messages_only_if_they_explain_it(loop, ago, blamed):
    pacer = pacing.Pacer(True)
    for number, seconds in enumerate(ago):
        pacer.allowance(-1, receiver=number % 2).spend(loop.time() - seconds)
    assert pacer.ephemerals_explain_flood(-1) == blamed

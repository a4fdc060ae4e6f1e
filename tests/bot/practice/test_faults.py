import pytest
from telegram.error import NetworkError, RetryAfter, TimedOut

from bot.practice.telegram import Telegram
from tests.bot.practice.client import refused


def texts(world, chat):
    return [message.text for message in world.messages(chat)]


def test_errors_strike_the_calls_they_are_aimed_at_and_nothing_is_sent(world, api, group, fox):
    other = world.add_group("Other", [fox])
    world.faults.fail(502, times=2, method="send", chat=group.id)
    world.faults.fail(429, retry_after=7, chat=group.id, method="sendMessage")
    api.send_message(other.id, "Spared")
    api.get_chat(group.id)
    for error, words in [(NetworkError, "bad gateway")] * 2 + [(RetryAfter, "0:00:07")]:
        with refused(words, error):
            api.send_message(group.id, "Lost")
    api.send_message(group.id, "Through")
    assert texts(world, group) == ["Through"]
    assert [call.status for call in world.calls("send", group)] == [502, 502, 429, 200]


def test_a_message_exists_although_its_call_timed_out_or_was_cut(world, api, group):
    world.faults.drop()
    with pytest.raises(NetworkError):
        api.send_message(group.id, "Cut")
    world.faults.time_out()
    with pytest.raises(TimedOut):
        api.send_message(group.id, "Slow", read_timeout=0.2)
    world.wait_for(lambda: texts(world, group) == ["Cut", "Slow"])
    assert [call.fault for call in world.calls("send", group)] == ["drop", "time_out"]


def test_an_unreachable_server_hears_nothing_and_keeps_its_updates(world, api, group, fox):
    poll = api.begin("get_updates", timeout=50)
    world.faults.unreachable = True
    world.say(fox, group, "/dice")
    with pytest.raises(NetworkError):
        poll.result(30)
    with pytest.raises(NetworkError):
        api.send_message(group.id, "Lost")
    world.faults.unreachable = False
    assert api.get_updates()[0].message.text == "/dice"
    assert texts(world, group) == ["/dice"]


def test_a_slow_chat_holds_up_no_other(world, api, group, fox):
    other = world.add_group("Other", [fox])
    world.faults.delay(600, chat=group.id)
    with pytest.raises(TimedOut):
        api.send_message(group.id, "Slow", read_timeout=0.2)
    api.send_message(other.id, "Quick")
    assert (texts(world, group), texts(world, other)) == ([], ["Quick"])


def test_updates_can_be_reordered_and_repeated(world, api, fox):
    world.faults.reorder_updates = world.faults.repeat_updates = 1
    for number in range(20):
        world.say(fox, fox, str(number))
    ids = [update.update_id for update in api.get_updates()]
    assert ids != sorted(ids)
    assert {update.update_id for update in api.get_updates(max(ids) + 1)} == set(ids)
    assert api.get_updates(max(ids) + 1) == ()


def test_one_seed_gives_one_run_of_faults():
    def run(seed):
        faults = Telegram(seed=seed).faults
        faults.fail(500, probability=0.3)
        return [bool(faults.strike("sendMessage", 1)) for _ in range(100)]

    assert run(1) == run(1) != run(2)
    assert 15 < sum(run(1)) < 45

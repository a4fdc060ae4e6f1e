import pytest
from telegram.error import BadRequest, RetryAfter

from bot.practice.telegram import Limits


def test_only_a_supergroup_numbers_its_own_messages(world, fox):
    basic, large = (world.add_group("Group", [fox], kind=kind) for kind in ("group", "supergroup"))
    ids = [world.say(fox, chat, "Hi").id for chat in (fox, basic, large, fox)]
    assert ids == [ids[0], ids[0] + 1, 1, ids[0] + 2]


def test_a_short_flood_wait_is_sat_out_and_a_long_one_refused(world, api, group):
    world.limits = Limits(group_per_minute=2, chat_burst=1, sit_out=8)
    first, second = (api.send_message(group.id, text) for text in ("One", "Two"))
    assert second.date > first.date
    with pytest.raises(RetryAfter):
        api.send_message(group.id, "Three")


def test_an_answered_tap_allows_an_ephemeral_message_only_if_set_to(world, api, group, board, fox):
    tap = world.tap(fox, board, "Join")
    api.answer_callback_query(tap.id)
    only_for = {"receiver_user_id": fox.id, "callback_query_id": tap.id}
    extra = {"ephemeral_message_parameters": only_for}
    with pytest.raises(BadRequest, match="too old"):
        api.send_message(group.id, "Hand", api_kwargs=extra)
    world.ephemeral.answered_tap_serves = True
    assert api.send_message(group.id, "Hand", api_kwargs=extra).message_id == 0

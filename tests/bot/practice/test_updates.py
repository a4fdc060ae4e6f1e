import httpx
import pytest
from telegram.error import Conflict

from bot.practice.server import running
from bot.practice.telegram import Answer, Telegram
from tests.bot.practice.client import connected, refused


def begin_poll(world, api):
    before = world.updates.poller
    poll = api.begin("get_updates", timeout=50)
    world.wait_for(lambda: world.updates.poller > before)
    return poll


def test_under_privacy_mode_the_bot_hears_only_its_commands_and_replies(
    world, api, group, board, fox
):
    for text in ["Hello", "try /dice", "/dice@other_bot", "/dice@Dragonbowl_bot 50"]:
        world.say(fox, group, text)
    world.say(fox, group, "Because", reply_to=board)
    world.privacy_mode = False
    world.say(fox, group, "Overheard")
    command, reply, overheard = (update.message for update in api.get_updates())
    assert list(command.parse_entities("bot_command").values()) == ["/dice@Dragonbowl_bot"]
    assert command.id == board.id + 4
    assert (reply.reply_to_message.id, reply.message_thread_id) == (board.id, board.id)
    assert not reply.is_topic_message
    assert overheard.text == "Overheard"


def test_an_update_comes_again_until_it_is_confirmed(world, api, fox):
    world.say(fox, fox, "one")
    world.say(fox, fox, "two")
    [first] = api.get_updates(limit=1)
    assert api.get_updates()[0] == first
    assert [update.message.text for update in api.get_updates(first.update_id + 1)] == ["two"]


def test_a_long_poll_is_woken_by_an_update_and_ended_by_another_poll(world, api, fox):
    first, second = begin_poll(world, api), begin_poll(world, api)
    with refused("terminated by other getUpdates request", Conflict):
        first.result(30)
    world.say(fox, fox, "Wake up")
    assert second.result(30)[0].message.text == "Wake up"


def test_closing_ends_a_long_poll():
    world = Telegram()
    with running(world) as url, connected(world.token, url) as api:
        poll = begin_poll(world, api)
        world.close()
        assert poll.result(30) == ()


def test_kinds_that_are_not_allowed_are_never_queued(world, api, fox):
    api.get_updates(allowed_updates=["edited_message"])
    world.edit(world.say(fox, fox, "/dice"), "/dragon")
    assert [update.edited_message.text for update in api.get_updates()] == ["/dragon"]


def test_an_unfetched_tap_expires_long_before_a_message(world, api, board, fox):
    world.say(fox, fox, "Still here")
    world.tap(fox, board, "Join")
    assert len(api.get_updates()) == 2
    world.skip(151)
    assert [update.message.text for update in api.get_updates()] == ["Still here"]


def test_a_tap_is_answered_once_and_within_fifteen_seconds(world, api, board, fox):
    tap, late = world.tap(fox, board, "Join"), world.tap(fox, board, data="forged")
    assert [update.callback_query.data for update in api.get_updates()] == ["Join", "forged"]
    with refused("message_too_long"):
        api.answer_callback_query(tap.id, "x" * 201)
    with refused("url_invalid"):
        api.answer_callback_query(tap.id, url="https://t.me/other_bot?start=a")
    api.answer_callback_query(tap.id, "Seated", show_alert=True)
    assert world.answer(tap) == Answer("Seated", show_alert=True)
    assert tap.answered_at >= tap.tapped_at
    with refused("query is too old"):
        api.answer_callback_query(tap.id)
    world.skip(16)
    with refused("query is too old"):
        api.answer_callback_query(late.id)


def test_a_tap_on_a_deleted_message_carries_an_inaccessible_one(world, api, board, fox):
    world.delete(board)
    world.tap(fox, board, "Join")
    assert not api.get_updates()[0].callback_query.message.is_accessible


def test_an_anonymous_admin_writes_as_the_shared_fake_user(world, api, group, fox, crane):
    world.say(fox, group, "/rate", anonymous=True)
    message = api.get_updates()[0].message
    assert (message.from_user.id, message.sender_chat.id) == (1087968824, group.id)
    with pytest.raises(ValueError, match="Only an admin"):
        world.say(crane, group, "/rate", anonymous=True)


def test_the_bot_is_told_of_comings_and_goings(world, api, fox, crane):
    group = world.add_group("New", [crane], admins=[fox], with_bot=False)
    world.add_bot(group)
    world.rename(crane, "Heron")
    world.leave(crane, group)
    world.remove_bot(group)
    added, greeted, left, _, removed = api.get_updates()
    assert added.my_chat_member.new_chat_member.status == "member"
    assert greeted.message.new_chat_members[0].username == "dragonbowl_bot"
    assert left.message.left_chat_member.first_name == "Heron"
    assert removed.my_chat_member.new_chat_member.status == "kicked"


def test_an_injected_update_arrives_as_it_is_and_can_arrive_twice(world, api_url):
    update = world.inject({"message": "nonsense"})
    world.inject(update)
    assert httpx.get(f"{api_url}/getUpdates").json()["result"] == [update, update]


def test_waiting_in_vain_tells_what_the_bot_last_did(world, api):
    with refused("chat not found"):
        api.send_message(-1, "Lost")
    with pytest.raises(TimeoutError, match="sendMessage 400 Bad Request: chat not found"):
        world.wait_for(lambda: False, timeout=0)

import pytest
from telegram.error import RetryAfter

from bot.practice.errors import ApiError
from bot.practice.files import Files, Upload
from bot.practice.limits import Limits, Throttle
from bot.practice.telegram import Telegram
from tests.bot.practice.client import picture


def waits(sends):
    """For each (chat, time), 0 if it may be sent, or else the seconds to wait."""
    throttle = Throttle()
    for chat, now in sends:
        try:
            throttle.spend(Limits(), chat, now)
            yield 0
        except ApiError as error:
            yield error.parameters["retry_after"]


def test_a_chat_takes_a_burst_of_three_and_then_one_a_second():
    assert list(waits((1, now) for now in [0, 0, 0, 0, 1, 1, 2])) == [0, 0, 0, 1, 0, 1, 0]


def test_a_group_takes_twenty_in_any_minute_and_a_private_chat_more():
    times = [*range(0, 40, 2), 40, 60, 61, 62]
    assert list(waits((-1, now) for now in times)) == [0] * 20 + [20, 0, 1, 0]
    assert not any(waits((1, now) for now in times))


def test_all_chats_together_take_thirty_a_second():
    assert list(waits([(chat, 0) for chat in range(31)] + [(31, 1)])) == [0] * 30 + [1, 0]


def test_edits_count_but_answers_and_deletions_do_not(world, api, group, board, fox):
    world.limits = Limits(group_per_minute=2, chat_per_second=None)
    extra = api.send_message(group.id, "One")
    api.answer_callback_query(world.tap(fox, board, "Join").id)
    api.edit_message_text("Two", group.id, board.id)
    with pytest.raises(RetryAfter):
        api.edit_message_text("Three", group.id, board.id)
    api.delete_message(group.id, extra.id)
    assert [message.text for message in world.messages(group)] == ["Two"]
    world.skip(60)
    assert api.edit_message_text("Three", group.id, board.id).text == "Three"


def test_only_photos_in_use_and_the_latest_are_kept():
    upload = Upload("a.png", picture())
    files = Files("token", keep_photos=True, spare_bytes=3 * len(upload.content))
    in_use = files.receive("photo", upload)
    files.keep(in_use)
    for _ in range(50):
        files.keep(files.receive("photo", upload))
    assert len(list(files)) == 4
    assert files.receive("photo", in_use.id).content == upload.content


def test_without_photo_bytes_an_id_stays_good_for_its_own_bot_only():
    files, others = (Files(token, keep_photos=False, spare_bytes=0) for token in "ab")
    photo = files.receive("photo", Upload("a.png", picture()))
    files.keep(photo)
    assert (photo.content, list(files)) == (b"", [])
    assert files.receive("photo", photo.id).id == photo.id
    with pytest.raises(ApiError, match="wrong file identifier"):
        others.receive("photo", photo.id)


def test_a_chat_keeps_a_bounded_history():
    world = Telegram(history=2)
    fox = world.add_user("Fox")
    for word in "abc":
        world.say(fox, fox, word)
    assert [(message.id, message.text) for message in world.messages(fox)] == [(2, "b"), (3, "c")]

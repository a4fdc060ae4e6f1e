import pytest
from telegram import InputFile
from telegram.error import EndPointNotFound, RetryAfter

from bot.practice.telegram import Limits
from tests.bot.practice.client import keyboard, only_for, picture, refused


@pytest.fixture
def show_hand(world, api, group, board, fox):
    def show_hand():
        extra = only_for(world.tap(fox, board, "Join"))
        return api.send_photo(
            group.id, picture(), "Hand", reply_markup=keyboard(["Play"]), api_kwargs=extra
        )

    return show_hand


def place(sent, user):
    number = sent.api_kwargs.get("ephemeral_message_id", 1)
    return {"chat_id": sent.chat_id, "receiver_user_id": user.id, "ephemeral_message_id": number}


def test_only_its_receiver_sees_an_ephemeral_message(world, show_hand, group, board, fox, crane):
    assert show_hand().id == 0
    hand = world.messages(group, fox)[-1]
    assert (hand.text, hand.receiver) == ("Hand", fox)
    assert world.messages(group, crane) == world.messages(group) == [board]
    with pytest.raises(ValueError, match="cannot see"):
        world.tap(crane, hand, "Play")


def test_it_needs_a_fresh_tap_unless_the_bot_is_an_admin(world, api, group, board, fox):
    extra = only_for(world.tap(fox, board, "Join"))
    world.skip(16)
    with refused("query is too old"):
        api.send_message(group.id, "Late", api_kwargs=extra)
    world.add_bot(group, admin=True)
    assert api.send_message(group.id, "Late", api_kwargs=extra).id == 0


def test_it_can_be_edited_until_it_is_deleted_or_vanishes(world, api, show_hand, group, fox, crane):
    first, second = show_hand(), show_hand()
    change = {"caption": "New"}
    assert api.do_api_request("editEphemeralMessageCaption", place(first, fox) | change) is True
    with refused("message to edit not found"):
        api.do_api_request("editEphemeralMessageCaption", place(first, crane) | change)
    api.do_api_request("deleteEphemeralMessage", place(second, fox))
    _, hand = world.messages(group, fox)
    assert hand.text == "New"
    world.vanish(hand)
    with refused("message to edit not found"):
        api.do_api_request("editEphemeralMessageCaption", place(first, fox) | change)


def test_its_media_edit_may_or_may_not_take_an_upload(world, api, show_hand, group, fox):
    media = {"type": "photo", "media": "attach://new"}
    edit = place(show_hand(), fox) | {"media": media, "new": InputFile(picture("blue"))}
    api.do_api_request("editEphemeralMessageMedia", edit)
    assert world.messages(group, fox)[-1].photo == picture("blue")
    world.ephemeral.edit_takes_upload = False
    with refused("can't be uploaded"):
        api.do_api_request("editEphemeralMessageMedia", edit)


def test_an_older_server_posts_it_in_public(world, api, show_hand, group, fox, crane):
    world.ephemeral.support = "ignored"
    sent = show_hand()
    assert world.messages(group, crane)[-1].id == sent.id > 0
    with pytest.raises(EndPointNotFound):
        api.do_api_request("deleteEphemeralMessage", place(sent, fox))


def test_a_server_may_refuse_it(world, show_hand, group, board, fox):
    world.ephemeral.support = "refused"
    with refused("not available"):
        show_hand()
    assert world.messages(group, fox) == [board]


def test_it_counts_toward_the_group_limit_only_if_switched_to(world, show_hand):
    world.limits = Limits(group_per_minute=1)
    show_hand()
    world.ephemeral.counts_toward_limit = True
    show_hand()
    with pytest.raises(RetryAfter):
        show_hand()


def test_a_tap_on_it_carries_as_much_message_as_switched(world, api, show_hand, group, fox):
    show_hand()
    for shape in ("whole", "inaccessible", "absent"):
        world.ephemeral.tap_message = shape
        world.tap(fox, world.messages(group, fox)[-1], "Play")
    _, whole, inaccessible, absent = (update.callback_query.message for update in api.get_updates())
    assert (whole.caption, inaccessible.is_accessible, absent) == ("Hand", False, None)

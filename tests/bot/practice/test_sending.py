import httpx
import pytest
from telegram import ForceReply, InputMediaPhoto, ReplyParameters
from telegram.error import ChatMigrated, Forbidden

from tests.bot.practice.client import keyboard, picture, refused


def test_members_see_the_text_formatting_and_buttons_that_the_bot_sent(world, api, group, fox):
    html = f'🎲 <b>Hi <a href="tg://user?id={fox.id}">Fox &lt;3</a></b> /roll'
    sent = api.send_message(group.id, html, parse_mode="HTML", reply_markup=keyboard(["1", "2"]))
    [seen] = world.messages(group, fox)
    assert (seen.text, seen.html) == ("🎲 Hi Fox <3 /roll", html)
    assert [button.data for button in seen.buttons] == ["1", "2"]
    assert list(sent.parse_entities().values()) == ["Hi Fox <3", "Fox <3", "/roll"]


@pytest.mark.parametrize("way", ["json", "data", "params"])
def test_a_call_may_come_as_json_a_form_or_a_query(world, api_url, group, way):
    httpx.post(f"{api_url}/SENDMESSAGE", **{way: {"chat_id": group.id, "text": "007"}})
    assert world.messages(group)[0].text == "007"
    [call] = world.calls("sendMessage", group)
    assert (call.status, call.params) == (200, {"chat_id": group.id, "text": "007"})


@pytest.mark.parametrize(
    "body",
    ["{", "[1]", "{}", '{"text": "\\ud83c"}', '{"chat_id": CHAT, "text": "a", "reply_markup": 5}'],
)
def test_a_malformed_call_is_a_bad_request(api_url, group, body):
    content = body.replace("CHAT", str(group.id))
    headers = {"content-type": "application/json"}
    assert httpx.post(f"{api_url}/sendMessage", content=content, headers=headers).status_code == 400


def test_a_wrong_token_and_an_unknown_method_are_refused(api_url):
    assert httpx.get(f"{api_url}x/getMe").json()["error_code"] == 401
    assert httpx.get(f"{api_url}/sendSticker").json()["error_code"] == 404


def test_lengths_are_counted_in_utf16_units_after_parsing(api, group):
    api.send_message(group.id, f"<b>{'🎲' * 2048}</b>", parse_mode="HTML")
    api.send_photo(group.id, picture(), "&amp;" * 1024, parse_mode="HTML")
    with refused("message is too long"):
        api.send_message(group.id, "🎲" * 2048 + "x")
    with refused("message caption is too long"):
        api.send_photo(group.id, picture(), "🎲" * 512 + "x")
    with refused("message text is empty"):
        api.send_message(group.id, "<b> </b>", parse_mode="HTML")


def test_keyboards_are_limited_in_width_size_and_bytes_of_data(api, group):
    api.send_message(group.id, "a", reply_markup=keyboard(*["abcdefgh"] * 12, ["é" * 32] * 4))
    for rows in (["abcdefghi"], ["a"] * 101):
        with refused("reply markup is too long"):
            api.send_message(group.id, "a", reply_markup=keyboard(*rows))
    with refused("button_data_invalid"):
        api.send_message(group.id, "a", reply_markup=keyboard(["é" * 32 + "x"]))


def test_a_photo_is_uploaded_once_and_then_sent_by_its_id(world, api, group):
    file_id = api.send_photo(group.id, picture()).photo[-1].file_id
    api.send_photo(group.id, file_id)
    assert [message.photo for message in world.messages(group)] == [picture()] * 2
    assert [call.uploaded for call in world.calls("sendPhoto", group)] == [True, False]
    with refused("wrong file identifier"):
        api.send_photo(group.id, file_id + "x")
    with refused("image_process_failed"):
        api.send_photo(group.id, b"not a picture")


def test_a_document_keeps_its_name_and_bytes(world, api, group):
    api.send_document(group.id, b"{}", filename="match.json")
    document = world.messages(group)[0].document
    assert (document.name, document.content) == ("match.json", b"{}")


def test_edits_change_one_message_and_drop_a_keyboard_that_is_not_repeated(
    world, api, group, board
):
    place = {"chat_id": group.id, "message_id": board.id}
    api.edit_message_media(InputMediaPhoto(picture("blue"), "One"), **place)
    assert world.current(board).buttons == []
    api.edit_message_caption(caption="Two", **place)
    api.edit_message_reply_markup(reply_markup=keyboard(["Go"]), **place)
    [seen] = world.messages(group)
    assert (seen.text, seen.photo, seen.edits) == ("Two", picture("blue"), 3)
    with refused("message is not modified"):
        api.edit_message_caption(caption="Two", reply_markup=keyboard(["Go"]), **place)
    with refused("there is no text in the message to edit"):
        api.edit_message_text("Three", **place)


def test_the_bot_edits_only_its_own_messages_that_still_exist(world, api, group, board, fox):
    with refused("message can't be edited"):
        api.edit_message_text("Mine", group.id, world.say(fox, group, "Hello").id)
    world.delete(board)
    with refused("message to edit not found"):
        api.edit_message_text("Gone", group.id, board.id)


def test_a_message_can_be_deleted_for_two_days_and_edited_for_ever(world, api, group, board):
    api.delete_message(group.id, api.send_message(group.id, "Short-lived").id)
    world.skip(48 * 3600 + 1)
    with refused("message can't be deleted"):
        api.delete_message(group.id, board.id)
    api.edit_message_text("Still here", group.id, board.id)
    assert [message.text for message in world.messages(group)] == ["Still here"]


def test_a_reply_needs_its_message_unless_told_otherwise(world, api, group, board):
    api.send_message(
        group.id, "Why?", reply_parameters=ReplyParameters(board.id), reply_markup=ForceReply()
    )
    asked = world.messages(group)[-1]
    assert (asked.reply_to, asked.force_reply) == (board.id, True)
    with refused("message to be replied not found"):
        api.send_message(group.id, "a", reply_parameters=ReplyParameters(99))
    optional = ReplyParameters(99, allow_sending_without_reply=True)
    assert api.send_message(group.id, "a", reply_parameters=optional).reply_to_message is None


def test_a_private_chat_is_open_from_start_until_blocking(world, api, fox):
    with refused("bot can't initiate conversation with a user", Forbidden):
        api.send_message(fox.id, "Psst")
    assert world.follow(fox, "https://t.me/dragonbowl_bot?start=hand-1").text == "/start hand-1"
    api.send_message(fox.id, "Psst")
    world.block(fox)
    with refused("bot was blocked by the user", Forbidden):
        api.send_message(fox.id, "Psst")
    world.unblock(fox)
    api.send_message(fox.id, "Psst")
    assert len(world.bot_messages(fox)) == 2


def test_a_group_can_shut_the_bot_out(world, api, group):
    world.forbid_photos(group)
    with refused("not enough rights to send photos to the chat"):
        api.send_photo(group.id, picture())
    world.remove_bot(group)
    with refused("bot was kicked from the supergroup chat", Forbidden):
        api.send_message(group.id, "a")
    with refused("chat not found"):
        api.send_message(-1, "a")


def test_an_upgraded_group_names_its_new_id(world, api, fox):
    old = world.add_group("Small", admins=[fox], kind="group")
    new = world.upgrade(old)
    left, arrived = (update.message for update in api.get_updates())
    assert (left.migrate_to_chat_id, arrived.migrate_from_chat_id) == (new.id, old.id)
    with pytest.raises(ChatMigrated) as error:
        api.send_message(old.id, "a")
    assert error.value.new_chat_id == new.id


def test_a_topic_takes_messages_only_while_it_is_open(world, api, fox):
    forum = world.add_group("Forum", admins=[fox], kind="forum")
    thread = world.add_topic(forum, "Dice")
    world.close_topic(forum, thread)
    with refused("topic_closed"):
        api.send_message(forum.id, "a", message_thread_id=thread)
    world.reopen_topic(forum, thread)
    assert api.send_message(forum.id, "a", message_thread_id=thread).is_topic_message
    world.delete_topic(forum, thread)
    with refused("message thread not found"):
        api.send_message(forum.id, "a", message_thread_id=thread)


def test_the_bot_can_ask_who_is_in_a_chat(world, api, group, fox, crane):
    world.add_bot(group, admin=True)
    world.leave(crane, group)
    assert api.get_chat(group.id).title == "Table"
    assert api.get_chat_member(group.id, crane.id).status == "left"
    ranks = {admin.user.id: admin.status for admin in api.get_chat_administrators(group.id)}
    assert ranks == {fox.id: "creator", world.bot.id: "administrator"}


def test_commands_and_descriptions_are_kept_by_language(api):
    api.set_my_commands([("dice", "サイコロ")], language_code="ja")
    api.set_my_description("Games", "vi")
    assert api.get_my_commands(language_code="ja")[0].description == "サイコロ"
    assert api.get_my_commands() == ()
    assert api.get_my_description("vi").description == "Games"
    with refused("bot_command_invalid"):
        api.set_my_commands([("Dice", "Capitals")])
    with refused("too long"):
        api.set_my_short_description("x" * 121)

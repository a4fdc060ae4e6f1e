"""The page in a browser. Each test plays the bot's part itself, over HTTP."""

import httpx
import pytest
from playwright.sync_api import expect
from telegram import (
    BotCommandScopeAllGroupChats,
    ForceReply,
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    InlineQueryResultArticle,
    InputMediaPhoto,
    InputTextMessageContent,
)

from bot.practice.page import state
from bot.practice.page.first_chats import practice_world
from bot.practice.server import running
from bot.practice.telegram import Limits
from tests.bot.practice.client import connected, keyboard, only_for, picture

LINK = "https://t.me/dragonbowl_bot?start=hand"


@pytest.fixture
def served(tmp_path):
    world = practice_world("1:practice", tmp_path / "chat", Limits.lifted())
    with running(world) as url, connected(world.token, url) as client:
        yield world, url, client


@pytest.fixture
def group(world):
    return state.group(world)


@pytest.fixture
def fox(world):
    return state.players(world)[0]


@pytest.fixture
def root(served):
    return f"{served[1]}/practice/"


@pytest.fixture
def page(phone, root):
    phone.goto(root)
    expect(phone.get_by_role("radio", name="Fox")).to_be_checked()
    return phone


@pytest.fixture
def heard(api):
    """The next update that reaches the bot."""

    def heard():
        [update] = api.get_updates(timeout=30, limit=1)
        api.get_updates(update.update_id + 1)
        return update.callback_query or update.message

    return heard


def test_a_newcomer_opens_a_game_and_joins_it_as_another_player(page, api, heard, group):
    page.get_by_role("button", name="/dice").click()
    assert heard().text == "/dice"
    api.send_message(group.id, "Lobby", reply_markup=keyboard(["Join"]))
    page.get_by_role("radio", name="Crane").click()
    join = page.get_by_role("button", name="Join")
    join.click()
    tap = heard()
    assert tap.from_user.first_name == "Crane"
    expect(join).to_have_attribute("aria-busy", "true")
    api.answer_callback_query(tap.id, "Seated")
    expect(page.get_by_role("status")).to_have_text("Seated")
    expect(join).to_have_attribute("aria-busy", "false")
    join.click()
    api.answer_callback_query(heard().id, "Already seated", show_alert=True)
    expect(page.get_by_role("alertdialog")).to_contain_text("Already seated")


def test_a_caption_above_leaves_a_board_in_view_over_six_rows(page, api, group):
    page.set_viewport_size({"width": 390, "height": 844})
    api.send_photo(
        group.id,
        picture(size=(1080, 1152)),
        "news\n" * 9,
        show_caption_above_media=True,
        reply_markup=keyboard(*([f"Row {n}"] for n in range(6))),
    )
    expect(page.get_by_role("button", name="Row 5")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("log").get_by_role("img").last).to_be_in_viewport(ratio=0.99)


def test_an_ephemeral_message_shows_to_its_receiver_only(page, world, api, group, board, fox):
    api.send_message(group.id, "Your hand", api_kwargs=only_for(world.tap(fox, board, "Join")))
    log = page.get_by_role("log")
    expect(log.get_by_role("article").last).to_contain_text("Only you can see this")
    page.get_by_role("radio", name="Crane").click()
    assert "Your hand" not in log.inner_text()
    api.send_message(group.id, "For all")
    expect(log).to_contain_text("For all")
    assert "Your hand" not in log.inner_text()
    page.get_by_role("radio", name="Fox").click()
    expect(log).to_contain_text("Your hand")


def test_links_and_answers_open_the_private_chat_and_send_start(page, api, heard, group, fox):
    row = [InlineKeyboardButton("Link", LINK), InlineKeyboardButton("Tap", callback_data="t")]
    api.send_message(group.id, "Board", reply_markup=InlineKeyboardMarkup([row]))
    private = page.get_by_role("tab", name="Private chat")
    page.get_by_role("button", name="Link").click()
    expect(private).to_have_attribute("aria-selected", "true")
    assert heard().text == "/start hand"
    page.get_by_role("tab", name="Group").click()
    api.send_message(fox.id, "Your hand")
    expect(private).to_have_accessible_name("Private chat 1 unread")
    page.get_by_role("button", name="Tap").click()
    api.answer_callback_query(heard().id, url=LINK + "2")
    expect(page.get_by_role("log")).to_contain_text("/start hand2")
    expect(private).to_have_accessible_name("Private chat")


def test_an_edit_keeps_the_picture_element_and_a_tap_enlarges_it(page, api, group):
    sent = api.send_photo(group.id, picture())
    image = page.get_by_role("log").get_by_role("img")
    expect(image).to_have_js_property("naturalWidth", 120)
    image.evaluate("node => node.marked = true")
    api.edit_message_media(InputMediaPhoto(picture(size=(200, 80))), group.id, sent.id)
    expect(image).to_have_js_property("naturalWidth", 200)
    expect(image).to_have_js_property("marked", True)
    page.get_by_role("button", name="Enlarge picture").click()
    expect(page.get_by_role("dialog").get_by_role("img")).to_have_js_property("naturalWidth", 200)


def test_a_document_can_be_downloaded(page, api, group):
    api.send_document(group.id, b"{}", filename="記録.json")
    with page.expect_download() as download:
        page.get_by_role("link", name="記録.json").click()
    assert download.value.path().read_bytes() == b"{}"


def test_commands_go_by_link_or_menu_and_a_forced_reply_is_a_reply(page, api, heard, group):
    api.set_my_commands([("points", "Standings")], BotCommandScopeAllGroupChats())
    api.send_message(group.id, "🎲 <b>Try /roll</b>", parse_mode="HTML")
    page.get_by_role("link", name="/roll").click()
    assert heard().text == "/roll"
    page.get_by_role("button", name="Commands").click()
    page.get_by_role("menuitem", name="Standings").click()
    assert heard().text == "/points"
    asked = api.send_message(group.id, "Why?", reply_markup=ForceReply(False, "Your reason"))
    page.get_by_placeholder("Your reason").fill("Because")
    page.get_by_role("button", name="Send").click()
    assert heard().reply_to_message.id == asked.id


def test_settings_reach_the_bot_and_markup_stays_text(page, world, heard):
    name = "<img src=x>" + "W" * 117
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("textbox", name="Name").fill(name)
    page.get_by_role("combobox", name="Language").select_option("vi")
    page.get_by_role("switch", name="Ephemeral messages").uncheck()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("dialog")).to_be_hidden()
    page.get_by_role("textbox", name="Message").fill(f"/say {name}")
    page.keyboard.press("Enter")
    sender = heard().from_user
    assert (sender.first_name, sender.language_code) == (name, "vi")
    assert world.ephemeral.support == "refused"
    page.get_by_role("radio", name="Crane").click()
    expect(page.get_by_role("article")).to_contain_text(f"{name}/say {name}")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_chat_follows_new_messages_unless_scrolled_up(page, world, group, fox):
    for number in range(40):
        world.say(fox, group, f"Line {number}.")
    expect(page.get_by_text("Line 39.")).to_be_in_viewport()
    page.get_by_text("Line 0.").scroll_into_view_if_needed()
    back = page.get_by_role("button", name="Scroll to the latest message")
    expect(back).to_be_visible()
    world.say(fox, group, "Newest")
    expect(page.get_by_text("Newest")).to_be_attached()
    expect(page.get_by_text("Line 0.")).to_be_in_viewport()
    back.click()
    expect(page.get_by_text("Newest")).to_be_in_viewport()


def test_the_endpoints_refuse_other_hosts_other_origins_and_bad_input(world, root, group, fox):
    said = {"user": fox.id, "chat": group.id, "text": "Hello"}
    with httpx.Client(base_url=root) as http:
        assert http.get("state", headers={"Host": "elsewhere.invalid"}).status_code == 403
        foreign = {"Origin": "http://elsewhere.invalid"}
        assert http.post("say", json=said, headers=foreign).status_code == 403
        assert http.post("say", data=said).status_code == 403
        assert http.post("say", json=said | {"text": " "}).status_code == 400
        assert http.post("say", json=said | {"user": world.bot.id}).status_code == 404
        assert world.messages(group) == []
        assert http.post("say", json=said).status_code == 200


def test_a_share_button_has_a_chat_chosen_and_the_bots_result_sent_there(
    page, world, api, fox, group
):
    share = InlineKeyboardMarkup([[InlineKeyboardButton("Share", switch_inline_query="#7")]])
    api.send_message(group.id, "Result", reply_markup=share)
    page.get_by_role("button", name="Share").click()
    page.get_by_role("dialog").get_by_role("button", name="Private chat").click()
    expect(page.get_by_role("textbox", name="Message")).to_have_value("@dragonbowl_bot #7")
    [query] = world.wait_for(lambda: list(world.inline.queries.values()))
    result = InlineQueryResultArticle("1", "A duel", InputTextMessageContent("I won"))
    api.answer_inline_query(query.id, [result])
    page.get_by_role("button", name="A duel").click()
    expect(page.get_by_role("log")).to_contain_text("via @dragonbowl_bot")
    assert (query.text, world.messages(fox)[-1].text) == ("#7", "I won")

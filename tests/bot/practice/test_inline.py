import pytest
from telegram import (
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    InlineQueryResultArticle,
    InlineQueryResultCachedPhoto,
    InlineQueryResultsButton,
    InputTextMessageContent,
    WebAppInfo,
)

from bot.practice.inline import Inline
from tests.bot.practice.client import keyboard, refused

APP = InlineKeyboardMarkup([[InlineKeyboardButton("Go", web_app=WebAppInfo("https://a.example"))]])


@pytest.fixture(autouse=True)
def inline_mode(world):
    world.inline = Inline(on=True)


def article(id="1", title="Duel", **more):
    return InlineQueryResultArticle(id, title, InputTextMessageContent("Play me"), **more)


def test_a_result_and_its_taps_work_in_a_chat_without_the_bot(world, api, fox, crane):
    elsewhere = world.add_group("Elsewhere", [fox, crane], with_bot=False)
    query = world.query(fox, elsewhere, "du")
    api.answer_inline_query(query.id, [article(reply_markup=keyboard(["Join"]))])
    sent = world.choose(query)
    world.tap(crane, sent, "Join")

    assert (sent.sender, sent.text) == (fox, "Play me")
    asked, tapped = api.get_updates()
    assert (asked.inline_query.query, asked.effective_chat) == ("du", None)
    assert tapped.callback_query.inline_message_id
    assert tapped.callback_query.message is None


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"results": [article(str(n)) for n in range(51)]}, "too many"),
        ({"results": [article(), article()]}, "RESULT_ID_DUPLICATE"),
        ({"results": [article("x" * 65)]}, "RESULT_ID_INVALID"),
        ({"results": [article(title="")]}, "ARTICLE_TITLE_EMPTY"),
        ({"results": [article(reply_markup=APP)]}, "BUTTON_TYPE_INVALID"),
        ({"results": [InlineQueryResultCachedPhoto("1", "attach://a")]}, "wrong file"),
        ({"results": [], "button": InlineQueryResultsButton("Go", None, "a b")}, "unallowed"),
    ],
)
def test_a_bad_answer_is_refused(world, api, fox, asked, words):
    with refused(words):
        api.answer_inline_query(world.query(fox, fox).id, **asked)


def test_a_query_is_answered_once_and_soon(world, api, fox):
    answered, late = world.query(fox, fox, "a"), world.query(fox, fox, "b")
    api.answer_inline_query(answered.id, [])
    with refused("too old"):
        api.answer_inline_query(answered.id, [])
    world.skip(16)
    with refused("too old"):
        api.answer_inline_query(late.id, [])


@pytest.mark.parametrize(
    ("how", "cached_for"),
    [({}, [True, True]), ({"is_personal": True}, [True, False]), ({"cache_time": 0}, [False] * 2)],
)
def test_an_answer_serves_everyone_unless_it_says_otherwise(
    world, api, fox, crane, group, how, cached_for
):
    api.answer_inline_query(world.query(fox, group).id, [article()], **how)
    assert [bool(world.query(user, group).answer) for user in (fox, crane)] == cached_for


def test_a_prepared_message_is_for_one_user_some_chats_and_a_while(world, api, fox, crane, group):
    with refused("at least one chat type"):
        api.save_prepared_inline_message(fox.id, article())
    prepared = api.save_prepared_inline_message(fox.id, article(), allow_group_chats=True)
    assert world.send_prepared(fox, prepared.id, group).text == "Play me"
    assert api.get_updates()[0].message.via_bot.id == world.bot.id
    with pytest.raises(ValueError, match="someone else"):
        world.send_prepared(crane, prepared.id, group)
    with pytest.raises(ValueError, match="kind of chat"):
        world.send_prepared(fox, prepared.id, fox)
    world.skip(601)
    with pytest.raises(ValueError, match="expired"):
        world.send_prepared(fox, prepared.id, group)

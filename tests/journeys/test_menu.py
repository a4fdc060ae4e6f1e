"""The menu, walked by its buttons alone."""

import re

import pytest

from bot.dispatch import routes
from bot.features.help import menu
from bot.features.help.pages import TAPPED_COMMANDS
from bot.routing.parsing import REPLY, TALK
from core.games.registry import policy_of
from core.models import Status
from tests.journeys.chat import GroupChat, over_http


@pytest.fixture
def chat(chat, telegram):
    """With the commands registered, so that the menu is an ephemeral message."""
    if bot := telegram.driven:
        bot.run(menu.register(bot.client, routes.personal_commands()))
    return chat


def newest(chat, member):
    return max(chat.messages(member), key=lambda message: message.date)


def walk(chat, member, *labels):
    """From /help. Returns the menu's message as it then is."""
    page = chat.say(member, "/help")
    for label in labels:
        chat.tap(member, label, on=page)
        page = chat.telegram.current(page)
    return page


def every_page(chat, member):
    """By the data that leads there."""
    message = walk(chat, member, "menu:more")
    pages, waiting = {}, ["menu:home"]
    while waiting:
        data = waiting.pop()
        assert not chat.tap(member, on=message, data=data).text, data
        pages[data] = page = chat.telegram.current(message)
        onward = {b.data for b in page.buttons if (b.data or "").startswith("menu:")}
        waiting += onward - {*pages, *waiting}
    return pages


def is_quick(match):
    return policy_of(match.game).variant(match.rules).quick


@pytest.mark.parametrize("command", ["/start", "/help"])
def test_it_begins_with_five_buttons(chat, fox, command):
    labels = [button.text.partition(" ")[2] for button in chat.say(fox, command).buttons]
    assert labels == ["Play", "Learn", "My games", "Standings", "More"]


@pytest.mark.parametrize("support", ["honoured", "refused"])
def test_one_message_holds_every_page_each_with_a_way_back_and_all_commands_are_told(
    chat, fox, support
):
    chat.telegram.ephemeral.support = support
    listed, tapped = set(), set()
    for place in (chat, chat.private(fox)):
        pages = every_page(place, fox)
        assert len(place.messages(fox)) == 1
        assert [data for data, page in pages.items() if "Back" not in page.buttons[-1].text] == [
            "menu:home"
        ]
        for page in pages.values():
            listed |= set(re.findall(r"(?m)^/([a-z]+) · \w", page.text))
            tapped |= {b.data[1:] for b in page.buttons if (b.data or "").startswith("/")}
        assert "/start or /help" in pages["menu:more"].text
    assert listed | {"start", "help"} == set(routes.COMMANDS) - {REPLY, TALK}
    assert tapped == set(TAPPED_COMMANDS)


def test_a_commands_button_answers_as_the_command_does(chat, fox, crane, carp):
    chat.start_dice(fox, crane)
    chat.skip_to_result()
    chat.say(fox, "/dice")
    page = walk(chat, carp)
    for command in sorted(set(TAPPED_COMMANDS) - {"cancel"}):
        place = chat.private(carp) if command == "avoid" else chat
        typed = place.say(carp, f"/{command}")
        on = page if place is chat else typed
        refusal = place.tap(carp, on=on, data=f"/{command}").text
        answer = newest(place, carp)
        assert (refusal or answer.text) == typed.text, command
        assert refusal or answer.date > typed.date, command


def test_cancelling_from_the_menu_asks_first_and_is_for_admins(chat, fox, crane, tiger, carp):
    chat.start_dice(fox, crane)
    page = walk(chat, tiger, "More", "This group", "Group admins")
    for label in ("Cancel", "Remove", "Keep a member", "Language"):
        assert "admin" in chat.tap(tiger, label, on=page).text, label
    walk(chat, carp, "More", "This group", "Group admins", "Cancel")
    assert chat.match.status == Status.LIVE
    question = newest(chat, carp)
    chat.tap(carp, question.buttons[0], on=question)
    assert not chat.match.is_open


def test_set_up_is_in_the_menu_once_the_greeting_is_gone(chat, carp):
    walk(chat, carp, "More", "This group", "Group admins", "Set up")
    assert newest(chat, carp).button("tournament")


def test_in_a_group_only_the_asker_sees_it_and_all_see_the_table_that_it_opens(chat, fox, crane):
    page = walk(chat, fox, "Play")
    assert page.receiver == fox
    chat.tap(fox, "Chinchirorin", on=page)
    assert chat.messages(crane) == [chat.board]


@pytest.mark.parametrize(("taps", "quick"), [((), True), (("Full game",), False)])
def test_a_duel_is_quick_unless_the_full_game_is_chosen(chat, fox, taps, quick):
    walk(chat, fox, "Play", "Dragon", *taps, "Anyone")
    assert (chat.match.status, is_quick(chat.match)) == (Status.LOBBY, quick)
    alone = chat.private(fox)
    walk(alone, fox, "Play", "Dragon", *taps, "Easy")
    assert (alone.match.status, is_quick(alone.match)) == (Status.LIVE, quick)


def test_the_rules_lead_to_a_quick_game(chat, fox):
    walk(chat, fox, "Learn", "📖 Five Elements")
    guide = newest(chat, fox)
    assert "1/9" in guide.text
    chat.tap(fox, on=guide, data="rules:dragon:9")
    chat.tap(fox, "Play", on=chat.telegram.current(guide))
    assert is_quick(chat.match)


def test_only_the_opener_switches_a_lobbys_length_and_no_one_joins_another_unawares(
    chat, fox, crane
):
    full = chat.say(fox, "/dragon 50 2h classic")
    assert not is_quick(chat.match)
    assert "Fox" in chat.tap(crane, "quick game").text and not is_quick(chat.match)
    for _ in range(2):
        chat.tap(fox, "quick game", on=full)
    assert "classic · quick game" in chat.board.text
    assert "terms have changed" in chat.tap(crane, "Join", on=full).text
    quick = chat.board
    chat.tap(crane, "Join")
    match = chat.match
    assert (match.status, match.rate, match.clock, is_quick(match)) == (Status.LIVE, 50, 7200, True)
    assert chat.tap(fox, "full game", on=quick).text and chat.match.rules == match.rules


def test_the_greeting_stays_for_the_next_member(bot, telegram, fox):
    chat = GroupChat(telegram, telegram.add_group("New", [fox], with_bot=False), [fox])
    telegram.add_bot(chat.place, by=fox)
    chat.rest()
    [greeting] = chat.messages()
    chat.tap(fox, "Play", on=greeting)
    assert telegram.current(greeting) == greeting and "Which game" in newest(chat, fox).text


def test_buttons_that_mean_nothing_are_refused_as_old(chat, fox):
    lobby = chat.say(fox, "/dice")
    pk = chat.match.pk
    for data in ("menu:x", "menu:play:x:quick", "/top:x", "/dice", f"length:{pk}:quick"):
        assert "out of date" in chat.tap(fox, on=lobby, data=data).text, data


def test_no_slash_menu_has_more_than_eight_entries():
    for _, commands in menu.menus():
        assert len(commands) <= 8 and {"help", "dice", "dragon"} <= set(commands)
        assert set(commands) <= set(routes.COMMANDS)


@pytest.fixture
def public_site(settings):
    settings.PUBLIC_URL = "https://games.example"


@over_http
def test_the_app_opens_from_start_and_from_the_menu_button(public_site, chat, telegram, fox):
    address = "https://games.example/app/"
    chat.wait_for(lambda: telegram.menu_buttons)
    assert [button["web_app"]["url"] for button in telegram.menu_buttons.values()] == [address]
    assert chat.private(fox).say(fox, "/start").button("Open app").web_app == address
    assert len(walk(chat, fox).buttons) == 5

"""The live board beside the running bot: its buttons, and the panels that it spares."""

import random

import pytest
from django.db.models import Q

from bot.practice.mini_app import launch
from bot.ui.board_links import key_of
from core.demo.play import play_on
from core.games.dragon.rules.arena import Dragon
from core.games.dragon.rules.elements import Element
from core.games.registry import view_of
from core.models import Match
from tests.bot.miniapp.client import until
from tests.journeys.positions import set_position

SITE = "https://games.example"


@pytest.fixture
def main_app():
    return True


@pytest.fixture
def telegram(telegram, main_app, settings):
    settings.PUBLIC_URL, telegram.main_app = SITE, main_app
    return telegram


def openers(message):
    return [button for button in message.buttons if button.text.startswith("📱")]


@pytest.mark.parametrize("main_app", [True, False])
def test_the_button_is_a_link_if_there_is_a_main_app_and_else_only_in_private(chat, fox, main_app):
    chat.say(fox, "/dragon easy")
    link = f"https://t.me/dragonbowl_bot?startapp={key_of(chat.match)}"
    assert [button.url for button in openers(chat.board)] == [link] * main_app
    alone = chat.private(fox)
    alone.say(fox, "/dragon easy")
    [button] = openers(alone.board)
    key = key_of(alone.match)
    if main_app:
        assert button.url == f"https://t.me/dragonbowl_bot?startapp={key}"
    else:
        assert button.web_app == f"{SITE}/app/?match={key}"


@pytest.mark.parametrize("opponent", ["", "easy"])
def test_the_button_never_makes_a_seventh_row(chat, fox, crane, opponent):
    if opponent:
        chat.say(fox, f"/dragon {opponent}")
    else:
        chat.start_dragon(fox, crane)
    side = view_of(chat.match).side_of(0)
    arena = {at: Dragon(side, Element.WATER, 5) for at in ("b2", "e4", "h2")}
    Match.objects.update(turn_seat=0, computer_to_move=False)
    set_position(chat, arena=arena, mover=side)
    chat.tap(fox, "💧5 e4 ›", on=chat.panel(fox))
    for message in (chat.board, chat.panel(fox)):
        assert openers(message) and len(message.keyboard) <= 6
        assert len(message.keyboard[-1]) <= 4
    assert chat.panel(fox).button("More")


def test_there_is_no_button_without_https(chat, fox, settings):
    settings.PUBLIC_URL = "http://games.example"
    alone = chat.private(fox)
    alone.say(fox, "/dragon easy")
    assert not openers(alone.board)


def test_a_panel_is_left_alone_while_its_board_is_open_and_then_catches_up(
    chat, telegram, fox, crane, page
):
    chat.start_dragon(fox, crane)
    on_board, in_chat, own = chat.mover, chat.waiter, page()
    opened = launch(telegram, on_board, openers(chat.board)[0])
    own.http.headers["Authorization"] = f"tma {opened.init_data}"
    key, before = opened.query.partition("=")[2], chat.panel(on_board)
    with own.showing(key):
        until(lambda: chat.match.seat_of(on_board.id).board_is_open)
        while chat.mover == on_board:
            own.move(key).raise_for_status()
        chat.rest()
        assert chat.mover == in_chat
        chat.play_turn()
        until(lambda: chat.match.unshown_since is None)
        assert chat.panel(on_board) == before
    until(lambda: chat.panel(on_board) != before)
    assert f":{chat.match.decision}:" in chat.panel(on_board).buttons[0].data


def test_the_chat_takes_over_a_turn_that_an_open_board_does_not_confirm(chat, fox, crane, page):
    chat.start_dragon(fox, crane)
    waiter = chat.waiter
    chat.panel(waiter)
    with page(waiter).socket(chat.match) as socket:
        socket.confirm_next()
        until(lambda: chat.match.seat_of(waiter.id).board_is_open)
        chat.play_turn()
        until(lambda: chat.match.unshown_since is None)
        assert f":{chat.match.decision}:" in chat.panel(waiter).buttons[0].data
        until(lambda: not chat.match.seat_of(waiter.id).board_is_open)


def test_an_event_stream_silences_no_panel(chat, fox, crane, page):
    chat.start_dragon(fox, crane)
    waiter = chat.waiter
    chat.panel(waiter)
    with page(waiter).watching(chat.match) as states:
        next(states)
        chat.play_turn()
        assert f":{chat.match.decision}:" in chat.panel(waiter).buttons[0].data


def test_a_panel_that_catches_up_retells_only_the_last_turns(chat, fox, crane, page):
    chat.start_dragon(fox, crane)
    before = chat.panel(fox)
    with page(fox).showing(chat.match):
        until(lambda: chat.match.seat_of(fox.id).board_is_open)
        play_on(chat.match, random.Random(1), last_turn=8)
    until(lambda: chat.panel(fox) != before)
    assert chat.panel(fox).text.count("discarded") == 3


def test_a_panel_that_is_played_on_is_redrawn_though_the_board_is_open(chat, fox, crane, page):
    chat.start_dragon(fox, crane)
    with page(mover := chat.mover).showing(chat.match):
        until(lambda: chat.match.seat_of(mover.id).board_is_open)
        chat.play_turn()
        assert chat.mover != mover


def test_a_match_begun_at_home_reaches_the_private_chat_only_when_it_is_closed(chat, fox, page):
    alone, own = chat.private(fox), page(fox)
    alone.say(fox, "/start")
    sent = len(alone.messages())
    key = own.http.post("matches", json={"game": "dragon"}).json()["key"]
    first_lease = alone.match.seated[0].board_open_until
    with own.showing(key):
        # Or the web would not know of the board, and its closing would wait out that lease.
        until(lambda: alone.match.seated[0].board_open_until > first_lease)
        until(lambda: Match.objects.filter(Q(unshown_since=None) | Q(computer_to_move=True)))
        chat.rest()
        assert len(alone.messages()) == sent
    until(lambda: len(alone.messages()) > sent)
    assert openers(alone.board)

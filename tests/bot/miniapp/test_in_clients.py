"""The page in a real browser, under what phones and Telegram's clients do to it."""

import random
from contextlib import closing
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from core.games.dragon.rules.arena import Dragon
from core.games.dragon.rules.elements import Element
from core.games.dragon.rules.state import Step
from core.games.policy import Terms
from core.games.registry import engine_of, position_of, view_of
from core.matches import moves, opening
from core.models import Match
from core.models.locks import locked_match
from tests.bot.miniapp.client import until, user_at
from tests.bot.miniapp.proxy import Proxy
from tests.bot.miniapp.screen import Screen
from tests.core import factories
from tests.faults.tables import DICE, DRAGON, fresh, move

NATIVE_CLIENT = """
  told = [];
  TelegramWebviewProxy = { postEvent: (name) => told.push(name) };
"""


@pytest.fixture
def screen(root, telegram, phone):
    return lambda *who, **signing: Screen(phone, root, telegram, *who, **signing)


@pytest.fixture
def proxy(root):
    with closing(Proxy(root)) as started:
        yield started


def tell(page, event, **data):
    page.evaluate("([event, data]) => Telegram.WebView.receiveEvent(event, data)", [event, data])


def test_a_duel_goes_on_in_the_chat_through_a_dead_connection_and_then_on_the_board(
    chat, telegram, fox, crane, proxy, phone
):
    chat.start_dragon(fox, crane)
    player, rng = chat.waiter, random.Random(1)
    chat.panel(player)
    own = Screen(phone, proxy.root, telegram, player, chat.match)
    until(lambda: chat.match.seat_of(player.id).board_is_open)

    proxy.cut()
    chat.play_turn(rng)
    until(lambda: chat.match.unshown_since is None)
    assert f":{chat.match.decision}:" in chat.panel(player).buttons[0].data
    expect(phone.get_by_text("No connection")).to_be_visible()
    expect(own.button("Back to the chat")).to_be_visible()
    chat.play_turn(rng)
    chat.play_turn(rng)

    proxy.mend()
    expect(phone.get_by_text("No connection")).to_have_count(0)
    own.play_duel_move(chat.match)


def test_a_throw_into_a_dead_connection_is_told_of_and_can_be_made_again(telegram, proxy, phone):
    match = factories.played(turns=0, seats=4)
    own = Screen(phone, proxy.root, telegram, user_at(match, match.turn_seat), match)
    until(lambda: fresh(match).seated[match.turn_seat].board_is_open)
    proxy.cut()
    own.button("Throw").tap()
    expect(phone.get_by_role("alert")).to_contain_text("did not answer")
    proxy.mend()
    expect(phone.get_by_text("No connection")).to_have_count(0)
    assert fresh(match).move_count == match.move_count
    own.button("Throw").tap()
    until(lambda: fresh(match).move_count > match.move_count)


def test_a_minimised_board_opens_no_socket_until_it_is_back(screen, duel, phone):
    seat = 1 - duel.turn_seat
    screen(user_at(duel, seat), duel)
    until(lambda: fresh(duel).seated[seat].board_is_open)
    opened = phone.evaluate("""() => {
      let count = 0;
      const construct = (Real, given) => (count++, new Real(...given));
      WebSocket = new Proxy(WebSocket, { construct });
      Telegram.WebView.receiveEvent("visibility_changed", { is_visible: false });
      dispatchEvent(new Event("online"));
      document.dispatchEvent(new Event("visibilitychange"));
      return count;
    }""")
    assert opened == 0
    until(lambda: not fresh(duel).seated[seat].board_is_open)
    while fresh(duel).turn_seat != seat:
        move(fresh(duel))
    assert fresh(duel).unshown_since
    tell(phone, "visibility_changed", is_visible=True)
    until(lambda: not fresh(duel).unshown_since)


@pytest.mark.parametrize("over", [True, False])
def test_a_raised_window_leads_to_the_newer_match(screen, duel, phone, over):
    player = duel.seated[0].player
    own = screen(user_at(duel, 0), duel)
    expect(own.hand).to_be_visible()
    if over:
        moves.make_move(duel, player, None, "resign")
        expect(own.dialog).to_be_visible()
    opening.open_table(duel.group, player, "1", Terms(DICE))
    phone.evaluate("dispatchEvent(new Event('focus'))")
    if not over:
        own.button("You have a newer match. Open it").tap()
    expect(phone.get_by_text("Waiting for players")).to_be_visible()


@pytest.mark.parametrize("started", [True, False])
def test_write_access_is_asked_for_before_a_match_unless_the_bot_has_it(
    screen, telegram, phone, started
):
    phone.add_init_script(NATIVE_CLIENT)
    own = screen(telegram.add_user("Heron", started=started))
    own.way_in("Computer").tap()
    own.button("Start the match").tap()
    assert ("web_app_request_write_access" in phone.evaluate("told")) != started
    if not started:
        assert not Match.objects.exists()
        tell(phone, "write_access_requested", status="allowed")
    expect(own.hand).to_be_visible()


def test_an_engine_that_is_too_old_is_told_so_in_the_players_language(
    screen, duel, phone, telegram
):
    phone.add_init_script("delete AbortSignal.timeout")
    user = user_at(duel, duel.turn_seat)
    user.language_code = "vi"
    screen(user, duel)
    expect(phone.get_by_role("alert")).to_contain_text("quá cũ")
    expect(phone.get_by_role("main")).to_have_count(0)


def in_the_arena(*enemies):
    """A duel whose mover has water 5 on e4, and fire 1 to attack on these squares."""
    match = factories.played(DRAGON, turns=0)
    with locked_match(match.pk) as match:
        side = view_of(match).side_of(match.turn_seat)
        enemy = Dragon(view_of(match).side_of(1 - match.turn_seat), Element.FIRE, 1)
        arena = {"e4": Dragon(side, Element.WATER, 5), **dict.fromkeys(enemies, enemy)}
        match.state = engine_of(match).dump(
            replace(position_of(match), step=Step.ARENA, arena=arena)
        )
        match.save()
    return match


def test_an_attack_is_made_only_by_a_second_tap_on_the_same_enemy(screen):
    match = in_the_arena("d4", "f4")
    own = screen(user_at(match, match.turn_seat), match)
    own.await_turn()
    for square in ("e4", "d4", "f4", "d4", "d4"):
        own.square(square).tap()
    until(lambda: fresh(match).move_count > match.move_count)
    assert match.moves.get(number=match.move_count + 1).move == "e4xd4"


def test_a_drag_that_is_called_off_with_escape_plays_nothing(screen, phone):
    match = in_the_arena()
    first, second, *_ = (each for each in engine_of(match).moves(position_of(match)) if "-" in each)
    own = screen(user_at(match, match.turn_seat), match)
    own.await_turn()
    own.square("e4").hover()
    phone.mouse.down()
    own.square(first[3:]).hover()
    expect(phone.locator(".piece.lifted")).to_be_attached()
    phone.evaluate("document.activeElement.blur()")
    phone.keyboard.press("Escape")
    own.square(first[3:]).hover(position={"x": 5, "y": 5})
    phone.mouse.up()

    own.make(second, drag=True)
    until(lambda: fresh(match).move_count > match.move_count)
    assert match.moves.get(number=match.move_count + 1).move == second

"""The live board's page in a real browser, with the real server, database and bot."""

import random
import time

import pytest
from django.db import connection
from playwright.sync_api import expect

from core.games.dragon.rules.moves import MARCH
from core.games.records import verify
from core.games.registry import view_of
from core.matches.records import record_of
from core.models import Decision, Match, RateVersion, Sanction
from core.moderation.decisions import decide
from core.moderation.sanctions import Penalty
from tests.bot.miniapp.client import until, user_at
from tests.bot.miniapp.screen import Screen
from tests.core import factories
from tests.faults.tables import DRAGON, fresh, move, start
from tests.operations.installation import free_port


@pytest.fixture
def screen(root, telegram, phone):
    return lambda *who, **signing: Screen(phone, root, telegram, *who, **signing)


@pytest.fixture
def watch(root, telegram, phone):
    """In a second tab, with no login."""
    return lambda match: Screen(phone.context.new_page(), root, telegram, None, match)


def headline(match, seat=None):
    winner = max(match.seated, key=lambda each: each.points)
    if not winner.points:
        return "Match over"
    return "You win!" if winner == seat else f"{winner} wins"


def test_a_whole_duel_is_played_board_against_chat_before_a_watcher(
    chat, fox, crane, screen, watch
):
    RateVersion.objects.update(quick_card_rounds=2, quick_arena_rounds=1)
    chat.start_dragon(fox, crane, "quick")
    own, watcher = screen(fox, chat.match), watch(chat.match)
    rng, marches = random.Random(1), 0
    while (match := chat.match).is_open:
        if chat.mover is fox:
            marches += bool(MARCH.fullmatch(own.play_duel_move(match, drag=marches % 2)))
            chat.rest()
        else:
            chat.play_turn(rng)
    assert marches >= 2, "one by taps and one by dragging"
    assert verify(record_of(match))

    expect(own.dialog).to_have_accessible_name(headline(match, match.seat_of(fox.id)))
    expect(watcher.dialog).to_have_accessible_name(headline(match))
    watcher.page.keyboard.press("Escape")
    watcher.expect_arena(match)
    expect(watcher.hand).to_have_count(0)
    expect(watcher.button("Rematch")).to_have_count(0)

    own.page.keyboard.press("Escape")
    own.button("To the start").tap()
    expect(own.page.get_by_role("heading", level=1)).to_have_text("Round 1")
    own.button("Rematch").tap()
    expect(own.page.get_by_text("Waiting for Crane")).to_be_visible()
    chat.rest()
    chat.tap(crane, "Join")
    expect(own.hand).to_be_visible()


def test_a_whole_dice_match_is_played_board_against_chat_before_a_watcher(
    chat, fox, crane, screen, watch
):
    chat.start_dice(fox, crane)
    own, watcher = screen(fox, chat.match), watch(chat.match)
    while (match := chat.match).is_open:
        if chat.mover is fox:
            own.button("Throw").tap()
            until(lambda: fresh(match).move_count > match.move_count)
            chat.rest()
        else:
            chat.throw()
    assert verify(record_of(match))

    expect(own.dialog).to_have_accessible_name(headline(match, match.seat_of(fox.id)))
    expect(watcher.dialog).to_have_accessible_name(headline(match))
    watcher.page.keyboard.press("Escape")
    dice = "-".join(map(str, view_of(match).last_go.throws[-1]))
    expect(watcher.page.get_by_role("img", name=dice).first).to_be_attached()


def test_a_player_throws_ahead_and_is_marked_as_ready(screen, phone):
    match = factories.played(turns=0, seats=4)
    seat = view_of(match).waiting[1]
    own = screen(user_at(match, seat), match)
    own.button("Throw").tap()

    expect(own.button("Your throw is in")).to_be_visible()
    row = phone.get_by_role("listitem").filter(has=phone.get_by_role("img", name="Ready"))
    expect(row).to_contain_text(match.seated[seat].player.name)
    assert fresh(match).queued_by(seat) == ["throw"]

    own.button("What each hand pays").tap()
    for name in ("Pinzoro the top hand", "Shigoro the winning run"):
        expect(phone.get_by_role("rowheader", name=name)).to_be_visible()


def test_a_result_tells_of_a_later_void_and_of_a_refused_rematch(screen):
    match = factories.played(DRAGON, turns=4)
    own = screen(user_at(match, 0), match)
    own.quit("Resign")
    expect(own.dialog).to_contain_text("Crane wins: Fox resigned.")
    expect(own.dialog).to_contain_text("−10")

    ban = Penalty(Sanction.Kind.BAN, match.seated[0].player, None)
    decide(factories.admin(), factories.raised(match).pk, Decision.VOID, "Agreed", penalty=ban)
    expect(own.dialog).to_contain_text("Match void")
    expect(own.dialog.get_by_role("listitem")).to_have_text(["Fox", "Crane"])
    own.dialog.get_by_role("button", name="Rematch").tap()
    expect(own.dialog.get_by_role("alert")).to_contain_text("banned")


def test_an_old_login_is_told_so_and_led_back_to_the_chat(screen, duel, phone):
    own = screen(user_at(duel, 0), duel, auth_date=time.time() - 25 * 3600)
    expect(own.button("Back to the chat")).to_be_visible()
    expect(phone.get_by_role("status")).to_contain_text("has run out")
    expect(own.hand).to_have_count(0)


def test_a_match_begun_at_home_goes_on_after_a_reload_in_mid_turn(workers, screen, phone, fox):
    own = screen(fox)
    own.way_in("Computer").tap()
    own.button("Start the match").tap()
    own.await_turn()
    match = Match.objects.get()
    own.play_duel_move(match)
    own.await_turn()
    assert fresh(match).turn == match.turn
    hand = own.hand.aria_snapshot()

    phone.reload()
    own.await_turn()
    assert own.hand.aria_snapshot() == hand
    while fresh(match).turn < match.turn + 2:
        own.await_turn()
        own.play_duel_move(fresh(match))
    assert match.moves.filter(by="computer").exists()


def test_a_board_says_that_its_server_has_died_and_catches_up_with_the_next(
    transactional_db, here, telegram, phone
):
    if connection.vendor != "sqlite":
        pytest.skip("test_copies.py kills a server on PostgreSQL")
    database = f"sqlite:///{connection.settings_dict['NAME']}"
    here.env |= {"DATABASE_URL": database, "TELEGRAM_BOT_TOKEN": telegram.token, "SECRET_KEY": "k"}
    match, port = start(DRAGON, clock=300, quick=True), free_port()
    seat = 1 - match.turn_seat
    server = here.start("web", "--port", port).says("Web admin")
    own = Screen(phone, f"http://127.0.0.1:{port}", telegram, user_at(match, seat), match)
    until(lambda: fresh(match).seated[seat].board_is_open)

    server.kill()
    expect(phone.get_by_text("No connection")).to_be_visible()
    while fresh(match).turn_seat != seat:
        assert move(fresh(match))
    here.start("web", "--port", port).says("Web admin")
    expect(phone.get_by_text("No connection")).to_have_count(0)
    own.expect_arena(fresh(match))
    own.play_duel_move(fresh(match))

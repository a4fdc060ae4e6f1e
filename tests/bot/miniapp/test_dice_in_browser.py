"""A dice table's live board, for a player whose turn has not come."""

from urllib.parse import urlencode

from playwright.sync_api import expect

from bot.miniapp.keys import key_of
from bot.practice.mini_app import init_data
from tests.bot.miniapp.client import user_at
from tests.core import factories


def test_a_player_throws_ahead_and_is_marked_as_ready(root, telegram, phone):
    match = factories.played(turns=0, seats=4)
    seat = match.view().waiting[1]
    login = {"tgWebAppData": init_data(telegram, user_at(match, seat)), "tgWebAppVersion": "8.0"}
    phone.goto(f"{root}/app/?match={key_of(match)}#{urlencode(login)}")
    phone.get_by_role("button", name="Throw", exact=True).click()

    expect(phone.get_by_role("button", name="Your throw is in")).to_be_visible()
    row = phone.get_by_role("listitem").filter(has=phone.get_by_role("img", name="Ready"))
    expect(row).to_contain_text(match.seated[seat].player.name)
    match.refresh_from_db()
    assert match.queued_by(seat) == ["throw"]

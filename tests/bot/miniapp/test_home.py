"""What home leads to besides a match."""

from playwright.sync_api import expect

from bot.features.rules import pages_of
from bot.practice.chats import User
from core.finding import search
from core.games.policy import Terms
from core.models import Match
from core.people.players import meet_player
from core.rates.current import in_force
from tests.bot.miniapp.client import until, user_at
from tests.bot.miniapp.screen import Screen
from tests.core import factories
from tests.faults.tables import DRAGON, fresh


def test_the_rules_are_the_chats_pages_with_their_pictures(page):
    rates, visitor = in_force(factories.group()), page()
    pages = visitor.http.get("rules/dragon").json()["pages"]
    in_chat = pages_of("dragon", rates, rates.default_rate)
    assert [(each["title"], each["text"]) for each in pages] == [each[:2] for each in in_chat]
    assert visitor.http.get(pages[2]["picture"]).content == in_chat[2].picture.draw()
    for missing in ("rules/chess", "rules/dragon/en/0.png"):
        assert visitor.http.get(missing).status_code == 404


def test_stats_follow_a_rated_duel(page):
    fresh_start = page(User(99, "Newt", "en")).http.get("stats").json()
    assert (fresh_start["ratings"], fresh_start["games"][0]["matches"]) == ([], 0)
    duel = factories.played(DRAGON, turns=12)
    page(user_at(duel, 0)).move(duel, "resign")
    stats, won = page(user_at(duel, 1)).http.get("stats").json(), fresh(duel).seated[1]
    assert stats["ratings"] == [fresh_start["rating"], won.rating] and stats["rating"] == won.rating
    [played] = [game for game in stats["games"] if game["matches"]]
    assert (played["wins"], played["points"]) == (1, won.points)


def test_a_newcomer_invites_withdraws_meets_a_stranger_and_accepts_a_rematch(
    root, telegram, phone, page
):
    search.find(meet_player(2, "Bo Diddley", "en"), "x", Terms(DRAGON, quick=True))
    own = Screen(phone, root, telegram, telegram.add_user("Heron", started=True))
    own.way_in("A friend").tap()
    own.button("Make an invitation").tap()
    expect(phone.get_by_text("?start=invite_")).to_be_visible()
    own.button("Withdraw").tap()
    phone.get_by_role("button", name="Quick game").tap()
    own.quit("Resign")

    duel = until(lambda: Match.objects.filter(status="finished").first())
    page(user_at(duel, 0)).post(duel, "/rematch").raise_for_status()
    expect(own.dialog).to_contain_text("Bo asks for a rematch.")
    own.dialog.get_by_role("button", name="Accept").tap()
    expect(own.button("Resign")).to_be_visible()

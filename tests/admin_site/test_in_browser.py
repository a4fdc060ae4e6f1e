import pytest
from playwright.sync_api import expect

from admin_site.admin.parts.wording import page_url
from core.accounts import members, staff
from core.models import GameName
from tests.admin_site.tables import play_on, start_match


@pytest.fixture
def page(live_server, phone, owl):
    """An admin, logged in on a phone. A failed or foreign request fails the test."""
    strays = []

    def stay_home(route):
        strays.append(route.request.url)
        route.abort()

    phone.route(lambda url: not url.startswith(f"{live_server.url}/"), stay_home)
    phone.on("response", lambda answer: answer.status >= 400 and strays.append(answer.url))
    phone.goto(live_server.url)
    phone.get_by_label("Username").fill("owl")
    phone.get_by_label("Password").fill(members.renew_password(None, owl))
    phone.get_by_role("button", name="Log in").click()
    expect(phone.get_by_role("heading", name="Home")).to_be_visible()
    yield phone
    assert not strays


def test_an_admin_changes_a_rate_and_the_next_match_pays_it(page, den):
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("link", name="Rate cards").click()
    page.get_by_role("link", name="Change rates").first.click()

    page.get_by_label("Default rate").fill("2.5")
    expect(page.locator(".entry-default_rate")).to_contain_text("Use a whole number")
    page.get_by_label("Default rate").fill("37")
    # If every throw spills, each banker pays the rate once and the match is the same every time.
    page.get_by_label("Spill chance").fill("100")
    edge = page.get_by_role("row", name="As a share of the rate").get_by_role("cell")
    expect(edge).to_have_text(["5.24%", "−100.00%"])
    expect(page.locator(".refused")).to_have_count(0)
    page.get_by_label("Reason").fill("A slippery bowl.")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Version 2 is saved.")).to_be_visible()

    match = play_on(start_match(den))

    assert [transfer.amount for transfer in match.transfers.all()] == [37, 37]
    page.goto(page.url.partition("/admin/")[0] + page_url(match))
    expect(page.get_by_role("cell", name="37", exact=True)).to_have_count(2)


def test_a_refused_field_stays_red_while_it_has_the_focus(page, live_server, card):
    page.goto(live_server.url + page_url(card, "edit"))
    page.get_by_role("button", name="Save").click()

    reason = page.get_by_label("Reason")
    expect(reason).to_be_focused()
    expect(reason).to_have_css("outline-color", "rgb(185, 28, 28)")


def test_the_effect_table_gives_its_spare_width_to_the_labels(page, live_server, card):
    page.goto(live_server.url + page_url(card, "edit"))
    row = page.get_by_role("row", name="As a share of the rate")
    assert row.locator("th").bounding_box()["width"] > row.bounding_box()["width"] / 2


def test_a_moderators_groups_are_picked_by_name(page, live_server, badger, den, pond):
    page.goto(live_server.url + page_url(badger, "role"))

    page.get_by_role("searchbox").press_sequentially("pond")
    page.get_by_role("option", name="Crane Pond").click()
    page.get_by_role("button", name="Save").click()

    expect(page.get_by_text("Saved.")).to_be_visible()
    assert staff.moderated_groups(badger) == {den.pk, pond.pk}


def test_a_group_that_is_typed_but_not_picked_is_an_error(page, live_server, badger, den, pond):
    page.goto(live_server.url + page_url(badger, "role"))

    page.get_by_role("searchbox").press_sequentially("pond")
    page.get_by_role("heading").last.click()
    page.get_by_role("button", name="Save").click()

    expect(page.get_by_text("“pond” was typed but not picked").first).to_be_visible()
    assert staff.moderated_groups(badger) == {den.pk}


def test_every_page_fits_a_phone_and_loads_nothing_from_another_site(page, live_server, den, card):
    match = play_on(start_match(den, GameName.DRAGON), moves=4)
    menu = page.locator("#nav-sidebar-apps a").evaluate_all("links => links.map(a => a.pathname)")
    assert len(menu) > 10

    for url in [*menu, *map(page_url, (match, match.opener, den, card)), page_url(card, "edit")]:
        page.goto(live_server.url + url)
        expect(page.locator("#content")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, url

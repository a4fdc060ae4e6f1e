import pytest
from django.urls import reverse
from playwright.sync_api import expect

from admin_site.cases.voiding import void_url
from admin_site.parts.wording import page_url
from core.models import GameName, Group, Player, Sanction
from core.moderation import announcements, group_settings, sanctions
from core.moderation.sanctions import Penalty
from core.people import groups, staff, staff_accounts
from tests.admin_site.tables import play_on, start_match
from tests.core.competitions.tournaments import factories as tournaments
from tests.core.factories import raised
from tests.core.moderation.fair_play.duels import resigned


@pytest.fixture
def page(live_server, phone, as_admin):
    """An admin, logged in on a phone. A failed or foreign request fails the test."""
    strays, home = [], (f"{live_server.url}/", "data:")
    phone.on("request", lambda asked: asked.url.startswith(home) or strays.append(asked.url))
    phone.on("response", lambda answer: answer.status >= 400 and strays.append(answer.url))
    session = {"name": "sessionid", "value": as_admin.session.session_key, "url": live_server.url}
    phone.context.add_cookies([session])
    yield phone
    assert not strays


def test_an_admin_changes_a_rate_and_the_next_match_pays_it(page, live_server, den):
    page.goto(live_server.url)
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("link", name="Rate cards").click()
    page.get_by_role("link", name="Change rates").first.click()
    share = page.get_by_role("row", name="As a share of the rate")
    assert share.locator("th").bounding_box()["width"] > share.bounding_box()["width"] / 2

    page.get_by_label("Default rate").fill("2.5")
    expect(page.locator(".entry-default_rate")).to_contain_text("Use a whole number")
    page.get_by_label("Default rate").fill("37")
    # If every throw spills, each banker pays the rate once and the match is the same every time.
    page.get_by_label("Spill chance").fill("100")
    expect(share.get_by_role("cell")).to_have_text(["5.24%", "−100.00%"])
    expect(page.locator(".refused")).to_have_count(0)

    page.get_by_role("button", name="Save").click()
    reason = page.get_by_label("Reason")
    expect(reason).to_be_focused()
    expect(reason, "stays red while it has the focus").to_have_css(
        "outline-color", "rgb(185, 28, 28)"
    )
    reason.fill("A slippery bowl.")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Version 2 is saved.")).to_be_visible()

    match = play_on(start_match(den))

    assert [transfer.amount for transfer in match.transfers.all()] == [37, 37]
    page.goto(live_server.url + page_url(match))
    expect(page.get_by_role("cell", name="37", exact=True)).to_have_count(2)


def test_a_moderators_groups_are_picked_by_name_and_one_only_typed_is_an_error(
    page, live_server, badger, den, pond
):
    page.goto(live_server.url + page_url(badger, "role"))

    page.get_by_role("searchbox").press_sequentially("pond")
    page.get_by_role("heading").last.click()
    page.get_by_role("button", name="Save").click()

    expect(page.get_by_text("“pond” was typed but not picked").first).to_be_visible()
    assert staff.moderated_groups(badger) == {den.pk}

    page.get_by_role("searchbox").press_sequentially("pond")
    page.get_by_role("option", name="Crane Pond").click()
    page.get_by_role("button", name="Save").click()

    expect(page.get_by_text("Saved.")).to_be_visible()
    assert staff.moderated_groups(badger) == {den.pk, pond.pk}


def test_every_page_fits_a_phone_with_the_longest_names(page, live_server, owl, badger, den, card):
    dice, duel = play_on(start_match(den)), resigned(den, turn=12)
    live = play_on(start_match(den, GameName.DRAGON), moves=4)
    case, cup = raised(duel), tournaments.started(4, where=den)
    ban = sanctions.impose(owl, Penalty(Sanction.Kind.BAN, dice.opener, den), "Abuse")
    draft = announcements.save(owl, {"en": "Hello"}, "en", [den])
    Player.objects.update(name="W" * 128)
    Group.objects.update(title="M" * 128)
    page.goto(f"{live_server.url}/admin/auth/user/")
    expect(page.get_by_role("row", name="owl")).to_contain_text("UTC")
    menu = page.locator("#nav-sidebar-apps a").evaluate_all("links => links.map(a => a.pathname)")
    assert len(menu) > 10
    pair = reverse("admin:core_match_fair_play_pair", args=[s.player_id for s in duel.seated])
    ban_form = reverse("admin:core_sanction_ban")
    rows = (dice, duel, live, dice.opener, den, card, case, cup, ban, draft)
    others = [void_url([dice.pk, duel.pk]), pair, ban_form, f"{ban_form}?player={dice.opener_id}"]

    for url in [*menu, *map(page_url, rows), page_url(card, "edit"), *others]:
        page.goto(live_server.url + url)
        expect(page.locator("#content")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, url
        boxes = page.locator(".scroll, .sheet, .trail h1" if url in menu else ".scroll, .sheet")
        assert boxes.evaluate_all("all => all.every(b => b.scrollWidth <= b.clientWidth)"), url


def test_a_card_is_given_to_the_second_of_two_namesakes(page, live_server, den, card):
    namesake = groups.meet_group(-5, "Fox Den", False, "en")
    page.goto(live_server.url + page_url(card, "give"))

    page.locator(".select2-selection").click()
    page.get_by_role("option", name="Fox Den (-5)").click()
    page.get_by_label("Reason").fill("They asked.")
    page.get_by_role("button", name="Give it this card").click()

    expect(page.get_by_text("The group has this card now.")).to_be_visible()
    assert list(card.groups.all()) == [namesake]


def test_a_pairs_matches_fit_a_phone_and_only_those_previewed_are_voided(page, live_server, den):
    first, second = resigned(den), resigned(den)
    ids = sorted(seat.player_id for seat in first.seated)
    page.goto(live_server.url + reverse("admin:core_match_fair_play_pair", args=ids))
    assert page.locator(".scroll").last.evaluate("box => box.scrollWidth <= box.clientWidth")
    page.get_by_role("link", name="Void their matches").click()

    page.get_by_label("Match numbers").fill(str(second.pk))
    page.get_by_label("Reason").fill("Farming.")
    page.get_by_role("button", name="Void 2 matches").click()
    page.get_by_role("button", name="Void 1 match").click()

    expect(page.get_by_text("1 match voided.")).to_be_visible()
    assert list(den.matches.filter(voided_at=None)) == [first]


def test_enter_previews_the_void_and_keeps_its_reason(page, live_server, den):
    first, second = resigned(den), resigned(den)
    page.goto(live_server.url + reverse("admin:core_match_void", query={"numbers": first.pk}))
    page.get_by_label("Match numbers").fill(f"{first.pk} {second.pk}")
    page.get_by_label("Reason").fill("Farming.")
    page.get_by_label("Match numbers").press("Enter")

    expect(page.get_by_text("2 matches to void")).to_be_visible()
    expect(page.get_by_label("Reason")).to_have_value("Farming.")
    assert not den.matches.exclude(voided_at=None).exists()
    page.get_by_role("button", name="Void 2 matches").click()
    expect(page.get_by_text("2 matches voided.")).to_be_visible()


def test_back_from_a_match_keeps_what_was_left_out_of_a_void(page, live_server, den):
    first, second = resigned(den), resigned(den)
    page.goto(live_server.url + void_url([first.pk, second.pk]))
    page.get_by_label("Reason").fill("Farming.")
    page.get_by_role("button", name=f"Leave out match {first.pk}").click()
    expect(page.get_by_text("1 match to void")).to_be_visible()
    page.get_by_role("link", name=str(second)).click()
    page.wait_for_url(f"**{page_url(second)}")
    page.go_back()

    expect(page.get_by_text("1 match to void")).to_be_visible()
    expect(page.get_by_label("Reason")).to_have_value("Farming.")


def test_back_does_not_offer_a_correction_again(page, live_server, den):
    start_match(den)
    page.goto(live_server.url + page_url(den, "correct"))
    page.get_by_label("Take from").select_option(index=1)
    page.get_by_label("Give to").select_option(index=2)
    page.get_by_label("Points").fill("500")
    page.get_by_label("Reason").fill("Paid twice.")
    page.get_by_role("button", name="Move the points").click()
    expect(page.get_by_text("The points are moved")).to_be_visible()

    page.go_back()

    expect(page.get_by_label("Reason")).to_have_value("Paid twice.")
    expect(page.get_by_label("Points")).to_have_value("")


def test_back_to_a_role_form_does_not_switch_a_member_back_on(page, live_server, badger, den):
    page.goto(live_server.url + page_url(badger, "role"))
    page.get_by_label("All groups").check()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Saved.")).to_be_visible()
    staff_accounts.change_account(None, badger, staff.MODERATOR, [den], active=False)

    page.go_back()
    page.get_by_role("button", name="Save").click()

    expect(page.get_by_text("Switched off")).to_be_visible()
    badger.refresh_from_db()
    assert staff_accounts.chosen_groups(badger) == [den]


def test_back_to_a_groups_settings_shows_what_is_stored_now(page, live_server, den):
    page.goto(live_server.url + page_url(den, "settings"))
    page.get_by_label("Reason").fill("Slower.")
    page.get_by_role("link", name="Go back").click()
    expect(page.get_by_role("heading", name="Standings")).to_be_visible()
    group_settings.configure(den, language="vi", plays_dice=False)

    page.go_back()

    expect(page.get_by_label("Reason")).to_have_value("Slower.")
    expect(page.get_by_label("Language")).to_have_value("vi")
    expect(page.get_by_label("Plays Chinchirorin")).not_to_be_checked()

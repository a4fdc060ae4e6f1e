import re

import pytest
from django.urls import reverse

from admin_site.parts.wording import moment, page_url
from core.games.policy import Terms
from core.matches import lobby, opening
from core.matches.direct_duels import start_duel
from core.models import AuditEntry, GameName, Match, Sanction
from core.moderation import sanctions
from core.moderation.sanctions import Penalty
from core.people import members, staff_links
from core.refusals import Refused
from tests.admin_site.pages import opened, said
from tests.core.factories import group, moderator, played, player, raised

pytestmark = pytest.mark.django_db

BAN = "/admin/core/sanction/ban/"


@pytest.mark.postgresql
def test_a_player_is_found_banned_and_let_back_with_reasons(client):
    played()
    client.force_login(moderator())
    for words in ("cra", player(1).telegram_id):
        assert list(client.get(BAN, {"q": words}).context["players"]) == [player(1)]
    form = {"where": "all", "hours": "0", "reason": "Abuse"}
    ban_page = client.post(f"{BAN}?player={player(1).pk}", form).url
    assert Sanction.objects.values_list("group", "until").get() == (None, None)
    with pytest.raises(Refused):
        played(where=group(2))

    assert "Give a reason" in client.post(ban_page, {"reason": ""}).text
    assert "Lifted by heron" in client.post(ban_page, {"reason": "Sorry"}, follow=True).text
    assert played(where=group(3))
    assert not client.get("/admin/core/sanction/?in_force=yes").context["cl"].result_list
    logged = AuditEntry.objects.filter(subject_type="sanction").values_list("action", "reason")
    assert set(logged) == {("player_banned", "Abuse"), ("ban_lifted", "Sorry")}


def test_a_moderator_of_chosen_groups_bans_only_their_players_and_only_there(client):
    played()
    played(where=group(2), seats=3)
    client.force_login(moderator(groups=[group()]))
    assert set(client.get(BAN).context["players"]) == {player(0), player(1)}
    for stranger in (player(2).pk, "x", "9" * 30):
        assert client.get(BAN, {"player": stranger}).status_code == 404
    for where in ("all", group(2).pk):
        form = {"where": where, "hours": "1", "reason": "Abuse"}
        assert "where" in client.post(f"{BAN}?player={player(1).pk}", form).context["form"].errors
    assert not Sanction.objects.exists()


def preset(page):
    """What a browser sends if the choice is left alone."""
    options = re.search(r'<select name="where".*?</select>', page.text, re.S)[0]
    return (re.search(r'value="(\w*)" selected', options) or re.search(r'"(\w*)">[A-Z]', options))[
        1
    ]


def direct_duel():
    return start_duel(player(0), player(1), Terms(GameName.DRAGON))


def test_a_ban_left_as_preset_keeps_the_player_from_every_table(as_admin):
    played()
    direct_duel()
    url = f"{BAN}?player={player(1).pk}"
    form = {"where": preset(as_admin.get(url)), "hours": "0", "reason": "Abuse"}

    assert said(as_admin.post(url, form, follow=True)) == ["Crane is banned everywhere for good."]
    with pytest.raises(Refused):
        played(where=group(2))


def test_a_moderator_of_several_groups_has_to_choose_and_is_told_the_bans_reach(visit):
    played()
    client, url = visit(moderator(groups=[group(), group(2)])), f"{BAN}?player={player(1).pk}"
    form = {"where": preset(client.get(url)), "hours": "1", "reason": "Abuse"}
    assert "Choose where." in client.post(url, form).text

    page = client.post(url, form | {"where": group(2).pk}, follow=True)

    assert said(page) == [
        f"Crane is banned in “Den 2” until {moment(Sanction.objects.get().until)}. "
        "This does not stop them from playing anywhere else."
    ]


@pytest.mark.parametrize(("start", "reach"), [(played, "in “Den 1”"), (direct_duel, "everywhere")])
def test_a_case_presets_the_chat_that_was_played_in_or_else_everywhere(as_admin, start, reach):
    url = page_url(raised(start()))
    form = {"decision": "dismiss", "reason": "Abuse", "sanction": "ban", "hours": "0"}
    form |= {"player": player(1).pk, "where": preset(as_admin.get(url))}

    page = as_admin.post(url, opened(as_admin, url, **form), follow=True)

    assert said(page)[1].startswith(f"Crane is banned {reach} for good.")


def test_those_who_only_sat_in_a_lobby_are_found_by_its_moderators(
    as_admin, visit, den, badger, heron
):
    opener, guest = player(0), player(1)
    table = opening.open_table(den, opener, "luck", Terms(GameName.CHINCHIRORIN))
    Match.objects.update(unshown_since=None)
    members.note_seen(den.chat_id, guest.telegram_id, username=None)
    lobby.join(table.pk, guest, "luck")
    for each in (guest, opener):
        lobby.leave(table.pk, each.telegram_id)

    for client in (as_admin, visit(badger)):
        page = client.get(BAN)
        assert set(page.context["players"]) == {opener, guest}
        assert page.text.count("No match yet") == 2
        for each in (opener, guest):
            assert "Only in Fox Den" in client.get(BAN, {"player": each.pk}).text
    assert not visit(heron).get(BAN).context["players"]


def test_a_moderator_gets_a_code_links_and_unlinks(client):
    member, page = moderator(), reverse("admin:link_telegram")
    assert client.post(page, {"link": ""}).url.startswith("/admin/login/")
    client.force_login(member)
    assert "/start" not in client.get(page).text
    code = re.search(r"/start staff_(\w+)", client.post(page, {"link": ""}).text)[1]
    staff_links.link(code, player(2))
    assert "Tiger" in client.get(page).text
    client.post(page, {"unlink": ""})
    assert staff_links.linked_player(member) is None


def test_lifting_a_ban_says_when_another_still_keeps_the_player_out(visit, owl, badger, den, pond):
    here, everywhere, _ = (
        sanctions.impose(owl, Penalty(Sanction.Kind.BAN, player(0), where), "Abuse")
        for where in (den, None, pond)
    )

    page = visit(badger).post(page_url(here), {"reason": "Sorry"}, follow=True)

    assert said(page) == [
        "The ban is lifted.",
        f"Ban {everywhere.pk} is still in force: All groups.",
    ]

import re

import pytest
from django.urls import reverse

from admin_site.admin.parts.wording import page_url
from core.accounts import linking
from core.models import AuditEntry, Sanction
from core.moderation import sanctions
from core.moderation.sanctions import Penalty
from core.refusals import Refused
from tests.admin_site.pages import said
from tests.core.factories import group, moderator, played, player

pytestmark = pytest.mark.django_db

BAN = "/admin/core/sanction/ban/"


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


def test_a_moderator_gets_a_code_links_and_unlinks(client):
    member, page = moderator(), reverse("admin:link_telegram")
    assert client.post(page, {"link": ""}).url.startswith("/admin/login/")
    client.force_login(member)
    assert "/start" not in client.get(page).text
    code = re.search(r"/start staff_(\w+)", client.post(page, {"link": ""}).text)[1]
    linking.link(code, player(2))
    assert "Tiger" in client.get(page).text
    client.post(page, {"unlink": ""})
    assert linking.linked_player(member) is None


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

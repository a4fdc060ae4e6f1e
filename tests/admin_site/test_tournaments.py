"""The page of a tournament that can be shared, and those for staff."""

import pytest
from django.urls import reverse

from admin_site.parts.wording import link, tag
from core.competitions.tournaments import organising
from core.models import AuditEntry, Match
from core.moderation import voids
from core.people.players import meet_player
from core.privacy import erasure
from tests.core import factories
from tests.core.competitions.tournaments.factories import (
    LEAGUE,
    end,
    join,
    live,
    opened,
    person,
    play_out,
    started,
    told,
    work,
)

pytestmark = pytest.mark.django_db


def page(client, tournament):
    return client.get(f"/tournament/{tournament.slug}/").text


def test_the_page_links_to_finished_duels_only_and_gives_first_names_only(client, settings):
    settings.PUBLIC_URL = "https://bowl.example"
    cup = started(4)
    over, going = live(cup).values()
    end(over, 4)
    shown = page(client, work(cup))
    assert f"/replay/{over.slug}/" in shown
    assert going.slug not in shown
    assert f"https://bowl.example/app/?match={going.pk}-" in shown
    assert shown.count("Name4") == 2
    assert "Surname" not in shown
    assert "Den 1" not in shown


def test_a_name_stays_text_and_goes_when_its_player_is_forgotten(client):
    league, odd = opened(2, LEAGUE), meet_player(80_003, "<i>Eve", "en")
    join(league, odd)
    assert "&lt;i&gt;Eve" in page(client, league)
    organising.start(league.pk, True)
    assert "Champion: &lt;i&gt;Eve" in page(client, play_out(league, max))
    erasure.request(odd)
    assert "Eve" not in page(client, league)


def test_the_page_is_in_the_groups_language_and_a_wrong_link_finds_nothing(client):
    assert "準決勝" in page(client, started(3, where=factories.group(language="ja")))
    assert client.get("/tournament/nothing/").status_code == 404


def test_an_admin_inspects_and_cancels_it_with_an_audit_entry(client):
    cup = started(3)
    client.force_login(factories.admin())
    assert str(cup) in client.get(reverse("admin:core_tournament_changelist")).text
    inspected = client.get(reverse("admin:core_tournament_change", args=[cup.pk])).text
    assert str(person(2)) in inspected
    assert reverse("admin:core_match_change", args=[Match.objects.get().pk]) in inspected
    for _ in range(2):
        client.post(reverse("admin:core_tournament_cancel", args=[cup.pk]), {"reason": "Rigged."})
    assert (work(cup).status, told("over").count()) == ("cancelled", 1)
    assert AuditEntry.objects.get(action="tournament_cancelled").reason == "Rigged."
    assert str(cup) in client.get(reverse("admin:core_auditentry_changelist")).text


def test_a_moderator_sees_only_their_groups_tournaments_and_cancels_none(client):
    own, other = opened(0), opened(0, where=factories.group(2))
    client.force_login(factories.moderator(groups=[factories.group()]))
    listed = client.get(reverse("admin:core_tournament_changelist")).text
    assert str(own) in listed
    assert str(other) not in listed
    cancel = reverse("admin:core_tournament_cancel", args=[own.pk])
    assert client.post(cancel, {"reason": "Mine."}).status_code == 403


def test_staff_see_each_duel_as_a_link_and_which_are_void(client):
    cup, admin = started(3), factories.admin()
    first = Match.objects.get()
    voids.void_matches(admin, [first.pk], "Rigged.")
    (second,) = live(work(cup)).values()
    client.force_login(admin)

    shown = client.get(reverse("admin:core_tournament_change", args=[cup.pk])).text

    assert f"{link(first, f'#{first.pk}')} {tag('Void', 'bad')}</p>" in shown
    assert f"{link(second, f'#{second.pk}')} </p>" in shown

from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from admin_site.parts.wording import page_url
from core.games.chinchirorin.staff_view import DiceTally, tally_dice
from core.health import activity, heartbeats
from core.matches import failures
from core.models import AuditEntry, Case, Heartbeat, Match, Role, Status
from core.moderation import interventions
from tests.admin_site.tables import play_on, start_match

pytestmark = pytest.mark.postgresql


@pytest.fixture
def stuck(den):
    match = start_match(den)
    for _ in range(failures.FAILURES_ALLOWED):
        failures.note_failure(match.pk)
    return match


def test_each_member_sees_the_figures_of_their_own_groups(visit, owl, badger, den, pond):
    start_match(den)
    match = start_match(pond)
    Case.objects.create(
        match=match,
        group=pond,
        player=match.opener,
        raised_in=pond,
        opened_at=timezone.now() - timedelta(hours=3),
    )

    everything, the_den = (visit(member).get("/admin/").context for member in (owl, badger))

    assert (everything["live_count"], everything["case_count"]) == (2, 1)
    assert everything["longest_wait"] == "3\xa0hours"
    assert (the_den["live_count"], the_den["case_count"]) == (1, 0)


def test_days_count_each_player_once_in_the_sites_time_zone(den, pond, settings):
    settings.TIME_ZONE = "Asia/Tokyo"
    for group in (den, pond):
        start_match(group)
    Match.objects.update(opened_at=timezone.localtime().replace(hour=1) - timedelta(days=3))

    assert [day[1:] for day in activity.days(None)[-5:-2]] == [(0, 0), (2, 2), (0, 0)]
    assert activity.days({den.pk})[-4][1:] == (1, 2)


def test_the_tally_counts_every_die_thrown(den, pond):
    match = play_on(start_match(den))
    throws = [throw for move in match.moves.all() for throw in move.throws]

    tally = tally_dice(activity.recent_matches(None, match.game))

    assert tally.faces["6"] == "".join(throws).count("6")
    assert tally.dice + 3 * tally.spills == 3 * len(throws)
    assert tally.expected_spills == pytest.approx(len(throws) / 100)
    assert tally_dice(activity.recent_matches({pond.pk}, match.game)).dice == 0


@pytest.mark.parametrize(("sixes", "fair"), [(110, True), (170, False)])
def test_loaded_dice_are_told_from_chance(sixes, fair):
    tally = DiceTally(dict.fromkeys("12345", 100) | {"6": sixes}, 0, 0)
    assert tally.looks_fair is fair


def test_the_home_page_names_the_parts_that_are_silent(as_admin, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    heartbeats.beat(Role.BOT)
    Heartbeat.objects.create(role=Role.WORKER, at=timezone.now() - timedelta(hours=2))

    worker, beat = as_admin.get("/admin/").context["troubles"]

    assert worker.startswith("Worker has been silent for 2\xa0hours.")
    assert beat.startswith("Beat has never run.")


def test_a_match_set_aside_is_resumed_once_with_a_reason(visit, badger, stuck):
    client, url = visit(badger), page_url(stuck, "resume")
    assert url in client.get("/admin/").text
    assert "Say why" in client.post(url).text

    client.post(url, {"reason": "Fixed."})

    assert Match.objects.get().set_aside_at is None
    assert "already in play" in client.post(url, {"reason": "Again."}, follow=True).text
    assert AuditEntry.objects.get(action="match_resumed", actor=badger).reason == "Fixed."


def test_a_match_set_aside_can_be_cancelled(as_admin, stuck):
    as_admin.post(page_url(stuck, "cancel"), {"reason": "Beyond repair."})

    assert Match.objects.values_list("status", "reason").get() == (Status.FINISHED, "cancelled")
    again = as_admin.post(page_url(stuck, "cancel"), {"reason": "Again."}, follow=True)
    assert "already over" in again.text
    assert AuditEntry.objects.filter(action="match_cancelled").count() == 1


def test_only_an_admin_may_cancel_a_match_without_a_case(visit, badger, as_admin, stuck):
    client, url = visit(badger), page_url(stuck, "cancel")
    for page in ("/admin/", page_url(stuck)):
        assert url in as_admin.get(page).text and url not in client.get(page).text
    assert client.post(url, {"reason": "Mine."}).status_code == 403
    with pytest.raises(PermissionDenied):
        interventions.cancel_match(badger, stuck, "Mine.")
    assert Match.objects.get().is_open

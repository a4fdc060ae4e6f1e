import random
from datetime import UTC, date, datetime, timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
import time_machine
from django.apps import apps
from django.db import connection

from core import audit
from core.competitions import season_scores, seasons
from core.demo import play
from core.models import AuditEntry, Group, Match, Notice, NoticeKind, Season
from core.models.locks import locked_match
from core.moderation import group_settings, reversals
from core.privacy import group_move
from core.refusals import Refused, Why
from tests.core.factories import admin, balances, group, moderator, played

pytestmark = [pytest.mark.django_db, pytest.mark.postgresql]

DICE = "chinchirorin"


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel(datetime(2027, 1, 20, 12, tzinfo=UTC)) as clock:
        yield clock


def started(last=None, games=(DICE, "dragon"), name="Cup"):
    return seasons.start(group(), seasons.draft(group(), name, list(games), last, None).pk)


def table(season):
    return {player.pk: won for player, won in season_scores.standings(season) if won}


def won_in(*matches):
    net = {}
    for seat in (seat for match in matches for seat in match.seated):
        net[seat.player_id] = net.get(seat.player_id, 0) + seat.points
    return {player: won for player, won in net.items() if won}


def crowned():
    return [season for season, _ in season_scores.roll(group())]


def announced():
    return [n.facts["season"] for n in Notice.objects.filter(kind=NoticeKind.SEASON_OVER)]


def test_everyone_starts_level_and_no_points_are_erased():
    before, under_way = played(seed=1, seats=3), played(seed=3, turns=1)
    season = started()
    under_way = play.play_on(under_way, random.Random(0))
    after = played(seed=2)
    assert table(season) == won_in(after) != {}
    assert balances(after) == won_in(before, under_way, after)


def test_only_its_games_count():
    season = started(games=["dragon"])
    played()
    assert not season.counted.exists()


def test_only_the_first_three_a_day_between_the_same_people_count(clock):
    season = started()
    same_two = [played(seed=seed) for seed in range(1, 5)]
    with_a_third = played(seed=5, seats=3)
    clock.shift(timedelta(days=1))
    next_day = played(seed=6)
    counted = [*same_two[:3], with_a_third, next_day]
    assert [each.match for each in season.counted.order_by("pk")] == counted
    assert table(season) == won_in(*counted)
    assert list(Match.objects.filter(over_season_limit=True)) == [same_two[3]]


def test_the_days_three_begin_again_at_the_groups_midnight(clock):
    group_settings.configure(group(), time_zone="Asia/Tokyo")
    season = started()
    for seed in range(1, 4):
        played(seed=seed)
    clock.move_to(datetime(2027, 1, 20, 15, 1, tzinfo=UTC))
    played(seed=4)
    assert season.counted.count() == 4


def test_a_reversal_or_a_void_corrects_it_even_after_its_end(clock):
    season = started(date(2027, 1, 20))
    first, second = played(seed=1), played(seed=2, seats=3)
    clock.shift(timedelta(days=1))
    seasons.end_those_due()
    with locked_match(first.pk) as first:
        reversals.void(first)
    assert table(season) == won_in(second)
    with locked_match(second.pk) as second:
        reversals.reverse_round(second, second.transfers.first().round)
    assert table(season) == balances(second) != won_in(second)
    assert not list(audit.findings())

    season.scores.update(points=1)
    assert list(audit.findings()) == [
        f"season {season.pk}: the scores are not the sum of its matches' ledger rows"
    ]


def test_it_ends_at_the_groups_midnight_and_is_announced_once(clock):
    group_settings.configure(group(), time_zone="Asia/Ho_Chi_Minh")
    season = started(date(2027, 1, 31))
    clock.move_to(datetime(2027, 1, 31, 16, 59, tzinfo=UTC))
    seasons.end_those_due()
    assert announced() == []
    clock.shift(timedelta(minutes=2))
    for _ in range(2):
        seasons.end_those_due()
    assert announced() == [season.pk] and not seasons.running(group())


@pytest.mark.parametrize(
    ("moved_at", "zone", "kept", "end"),
    [
        ((1, 20, 13), "America/New_York", "America/New_York", (2, 1, 5)),
        ((1, 20, 13), "Asia/Tokyo", "Asia/Tokyo", (1, 31, 15)),
        # Its last day is already over there.
        ((1, 31, 20), "Asia/Tokyo", "UTC", (2, 1, 0)),
        # The site's own zone, which no one is asked about.
        (None, "America/New_York", "UTC", (2, 1, 0)),
    ],
)
def test_after_a_move_to_another_zone_a_month_ends_once(clock, settings, moved_at, zone, kept, end):
    clock.move_to(datetime(2027, 1, 1, 1, tzinfo=UTC))
    january = started()
    played()
    if moved_at:
        clock.move_to(datetime(2027, *moved_at, tzinfo=UTC))
        group_settings.configure(group(), time_zone=zone)
    else:
        settings.TIME_ZONE = zone
    january = Season.objects.get()
    assert (seasons.last_day(january), january.zone.key) == (date(2027, 1, 31), kept)
    assert january.ends_at == datetime(2027, *end, tzinfo=UTC)
    for hours in range(24):
        clock.move_to(january.ends_at + timedelta(hours=hours))
        seasons.end_those_due()
    assert announced() == [january.pk]
    group_settings.configure(group(), time_zone="Pacific/Auckland")
    months = [(str(each), seasons.last_day(each).day) for each in Season.objects.order_by("pk")]
    assert months == [("Cup 2027-01", 31), ("Cup 2027-02", 28)]


def test_the_upgrade_gives_a_season_the_zone_that_it_was_started_in():
    started()
    Season.objects.update(time_zone="")
    Group.objects.update(time_zone="Asia/Tokyo")
    migration = import_module("core.migrations.0024_season_zone_and_limit")
    migration.note_zones(apps, SimpleNamespace(connection=connection))
    assert seasons.last_day(Season.objects.get()) == date(2027, 1, 31)


def test_a_month_whose_matches_are_all_void_counts_none(clock, client):
    season = started()
    with locked_match(played().pk) as match:
        reversals.void(match)
    client.force_login(admin())
    facts = dict(client.get(f"/admin/core/season/{season.pk}/change/").context["facts"])
    assert facts["Matches counted"] == "0"
    clock.shift(timedelta(days=12))
    seasons.end_those_due()
    assert announced() == []


def test_a_month_gives_way_to_the_next_even_if_no_worker_has_seen_to_it(clock):
    january = started()
    early = played(seed=1)
    clock.move_to(datetime(2027, 4, 2, tzinfo=UTC))
    late = played(seed=2)
    april = seasons.running(group()).get()
    assert (str(january), str(april)) == ("Cup 2027-01", "Cup 2027-04")
    assert (table(january), table(april)) == (won_in(early), won_in(late))
    seasons.end_those_due()
    assert announced() == [january.pk] and crowned() == [january]


def test_a_month_without_play_ends_in_silence(clock):
    started()
    clock.shift(timedelta(days=12))
    seasons.end_those_due()
    assert announced() == [] and str(seasons.running(group()).get()) == "Cup 2027-02"


@pytest.mark.parametrize(
    ("terms", "why"),
    [
        ({"last": date(2027, 1, 19)}, Why.SEASON_END),
        ({"last": date(2028, 2, 1)}, Why.SEASON_END),
        ({"name": "x" * 41}, Why.SEASON_NAME),
    ],
)
def test_impossible_terms_are_refused(terms, why):
    with pytest.raises(Refused) as refusal:
        started(**terms)
    assert refusal.value.why == why


def test_a_group_has_one_at_a_time_and_cannot_touch_anothers():
    season = started()
    for attempt, why in (
        (started, Why.SEASON_RUNNING),
        (lambda: seasons.start(group(), season.pk), Why.SEASON_CHANGED),
        (lambda: seasons.cancel(group(2), season.pk), Why.SEASON_CHANGED),
    ):
        with pytest.raises(Refused) as refusal:
            attempt()
        assert refusal.value.why == why


def test_its_page_shows_the_table_and_replays_to_whoever_has_the_link(client):
    season = started(name="<b>Cup</b>")
    match = played()
    page = client.get(f"/season/{season.slug}/")
    text = page.content.decode()
    assert "&lt;b&gt;Cup" in text and f"/replay/{match.slug}/" in text and "<bdi>Fox</bdi>" in text
    assert "Den 1" not in text and "70001" not in text
    assert page["X-Robots-Tag"] == "noindex, nofollow"
    assert client.get("/season/guess/").status_code == 404


def test_staff_see_their_groups_seasons_and_an_admin_can_cancel_one(client):
    season, pages = started(), "/admin/core/season/"
    played()
    client.force_login(moderator(groups=[group(2)]))
    assert client.get(f"{pages}{season.pk}/change/").status_code == 404
    assert client.post(f"{pages}{season.pk}/cancel/", {"reason": "No"}).status_code == 403

    client.force_login(admin())
    assert "Cup 2027-01" in client.get(pages).content.decode()
    assert "Crane" in client.get(f"{pages}{season.pk}/change/").content.decode()
    client.post(f"{pages}{season.pk}/cancel/", {"reason": "Farmed"})
    assert Season.objects.get().status == "cancelled" and announced() == [season.pk]
    assert AuditEntry.objects.get(action="season_cancelled").reason == "Farmed"
    assert not crowned()


def test_a_group_and_its_supergroup_that_each_have_one_keep_the_later():
    earlier, twin = started(), Group.objects.create(chat_id=-1001)
    later = seasons.start(twin, seasons.draft(twin, "Later", [DICE], None, None).pk)
    group_move.move(earlier.group.chat_id, twin.chat_id)
    assert [*seasons.running(earlier.group)] == [seasons.latest(earlier.group)] == [later]
    assert Season.objects.get(pk=earlier.pk).status == Season.Status.FINISHED

from datetime import UTC, datetime, timedelta
from importlib import import_module
from zoneinfo import ZoneInfo

import pytest
import time_machine
from django.apps import apps

from core.competitions.tournaments import organising, schedule
from core.models import Tournament
from core.moderation import group_settings
from core.refusals import Why
from tests.core.competitions.tournaments.factories import opened, play_out, told, work
from tests.core.competitions.tournaments.test_entries import why
from tests.core.factories import admin, group

pytestmark = pytest.mark.django_db

BERLIN = ZoneInfo("Europe/Berlin")
# A Saturday, eight days before the clocks go forward.
START = datetime(2027, 3, 20, 20, tzinfo=BERLIN)
MINUTE, DAY, WEEK = timedelta(minutes=1), timedelta(days=1), timedelta(weeks=1)


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel(START.astimezone(UTC) - DAY, tick=False) as clock:
        yield clock


@pytest.fixture
def at(clock):
    def work_at(moment, tournament):
        clock.move_to(moment.astimezone(UTC))
        return work(tournament)

    return work_at


def weekly(players, start=START):
    where = group_settings.configure(group(), time_zone=BERLIN.key)
    return opened(players, where=where, starts_at=start, weekly=True)


def following():
    return Tournament.objects.filter(status=Tournament.Status.OPEN).first()


def reminded():
    return told("soon").exclude(player=None).count()


@pytest.mark.postgresql
def test_entrants_and_the_group_are_reminded_once_ten_minutes_before(at):
    cup = opened(3, starts_at=START)
    at(START - 11 * MINUTE, cup)
    assert not told("soon")
    for minutes in (10, 9, 1):
        assert at(START - minutes * MINUTE, cup).status == "open"
        assert (reminded(), told("soon").filter(player=None).count()) == (3, 1)
    assert (at(START, cup).status, reminded()) == ("running", 3)


def test_no_one_is_reminded_of_a_start_that_an_outage_has_passed(at):
    assert at(START + MINUTE, opened(3, starts_at=START)).status == "running"
    assert not told("soon")


def test_one_that_was_open_before_the_upgrade_is_reminded_too(at):
    cup = opened(3, starts_at=START)
    Tournament.objects.update(due_at=START)
    import_module("core.migrations.0028_tournament_schedules").bring_forward(apps, None)
    at(START - 10 * MINUTE, cup)
    assert reminded() == 3


def test_a_moved_start_is_told_once_and_has_its_own_reminder(at):
    cup = at(START - 10 * MINUTE, opened(3, starts_at=START))
    assert why(schedule.move, cup.pk, False, START + DAY) == Why.ADMINS_ONLY
    assert why(schedule.move, cup.pk, True, START - DAY) == Why.TOURNAMENT_TIME
    for _ in range(2):
        schedule.move(cup.pk, True, START + DAY)
    assert (at(START, cup).status, told("moved").count()) == ("open", 3)
    at(START + DAY - 10 * MINUTE, cup)
    assert (at(START + DAY, cup).status, reminded()) == ("running", 6)
    assert why(schedule.move, cup.pk, True, START + WEEK) == Why.TOURNAMENT_STARTED


@pytest.mark.parametrize(
    ("first", "later"),
    [
        (START, ["03-27 20:00 CET", "04-03 20:00 CEST"]),
        # The hour that the clocks skip.
        (datetime(2027, 3, 21, 2, 30, tzinfo=BERLIN), ["03-28 03:30 CEST", "04-04 02:30 CEST"]),
    ],
)
def test_a_series_keeps_its_local_time_when_the_clocks_change(first, later):
    weekly(0, first)
    for expected in later:
        organising.cancel(following().pk, True, this_week_only=True)
        assert f"{following().starts_at.astimezone(BERLIN):%m-%d %H:%M %Z}" == expected


@pytest.mark.parametrize(("shift", "weeks"), [(-DAY / 2, 1), (DAY, 1), (8 * DAY, 2)])
def test_the_next_follows_a_champion_at_the_usual_time_wherever_this_one_was_moved(
    at, shift, weeks
):
    cup = weekly(3)
    Tournament.objects.update(empty_weeks=1)
    schedule.move(cup.pk, True, START + shift)
    assert play_out(at(START + shift, cup)).champion
    after = following()
    assert (after.starts_at, after.quick, after.empty_weeks) == (START + weeks * WEEK, True, 0)


def test_a_series_ends_after_two_weeks_in_which_too_few_came(at):
    at(START, weekly(0))
    assert at(START + WEEK, following()).status == "cancelled"
    assert following() is None
    assert told("over").filter(facts__last_week=True).count() == 1


@pytest.mark.parametrize(
    "stop",
    [
        lambda cup: schedule.repeat(cup.pk, True, False),
        lambda cup: organising.cancel(cup.pk, True),
        lambda cup: organising.cancel_as_staff(admin(), cup, "Asked to."),
        lambda cup: group_settings.configure(cup.group, plays_dragon=False),
    ],
)
def test_a_series_can_be_stopped(at, stop):
    cup = weekly(0)
    stop(cup)
    assert (at(START, cup).status, following()) == ("cancelled", None)


def test_a_weekly_one_leaves_room_for_one_more_of_its_kind():
    cup = weekly(0)
    assert why(weekly, 0) == Why.TOURNAMENT_UNDER_WAY
    opened(0)
    schedule.repeat(cup.pk, True, False)
    assert why(weekly, 0) == Why.TOURNAMENT_UNDER_WAY

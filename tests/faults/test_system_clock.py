"""The system clock is set forward or back while matches run."""

from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from admin_site.beat import ClockScheduler
from admin_site.celery import app
from bot.intake.watermark import Watermark
from core.health import heartbeats
from core.matches import deadlines, timeouts
from core.models import Heartbeat, Outage, Role, StoredUpdate
from tests.faults.tables import fresh, move, open_lobby, show, start, tick, timed_out

pytestmark = [pytest.mark.django_db, pytest.mark.postgresql]
MINUTE, HOUR = 60, 3600


@pytest.fixture
def clock(time_machine):
    time_machine.move_to(timezone.now(), tick=False)

    def listen(seconds):
        for _ in range(seconds):
            time_machine.shift(1)
            heartbeats.heard(timezone.now())
            tick()

    listen(1)
    return SimpleNamespace(shift=time_machine.shift, listen=listen)


def left(match):
    return (fresh(match).deadline - timezone.now()).total_seconds()


def test_an_hour_ahead_for_three_seconds_costs_and_gives_no_more_than_a_fresh_clock(clock):
    before, lobby = start(), open_lobby()
    clock.listen(20)
    clock.shift(HOUR)
    clock.listen(3)
    during, lobby_during = start(), open_lobby()
    clock.shift(-HOUR)
    clock.listen(1)
    after = start()

    assert not Outage.objects.exists()
    assert 9.5 * MINUTE <= left(lobby) <= left(lobby_during) == 10 * MINUTE
    clock.listen(29)
    assert not any(map(timed_out, (before, during, after)))
    clock.listen(1)
    assert all(map(timed_out, (before, during, after)))


def test_a_clock_of_days_neither_gains_nor_loses_by_a_jump_that_is_undone(clock):
    match = start(clock=72 * HOUR)
    clock.shift(48 * HOUR)
    Heartbeat.objects.update(at=timezone.now())
    for jump in (HOUR, -HOUR):
        version = fresh(match).version
        clock.shift(jump)
        clock.listen(2)
        assert left(match) == pytest.approx(24 * HOUR, abs=5)
        assert fresh(match).version > version


@pytest.mark.parametrize("heard_meanwhile", [0, 2])
def test_ten_minutes_back_and_then_an_outage_times_no_one_out(clock, heard_meanwhile):
    before = start()
    clock.shift(-10 * MINUTE)
    after = start()
    clock.listen(heard_meanwhile)
    for _ in range(12):
        clock.shift(MINUTE)
        assert not timed_out(before) and not timed_out(after)
    clock.listen(29)
    assert not timed_out(before) and not timed_out(after)
    clock.listen(2)
    assert timed_out(before) and timed_out(after)


def test_a_clock_set_forward_for_good_starts_the_turn_afresh(clock):
    match = start()
    clock.shift(HOUR)
    clock.listen(30)
    assert not timed_out(match)
    clock.listen(1)
    assert timed_out(match)


@pytest.mark.parametrize("noticed", [0, 1])
def test_a_clock_that_was_stopped_while_the_time_was_ahead_loses_nothing(clock, noticed):
    match = start()
    clock.shift(HOUR)
    deadlines.unreachable(match.pk)
    clock.listen(1)
    clock.shift(-HOUR)
    clock.listen(noticed)
    show(match)
    assert left(match) == 30


def test_a_lease_and_a_reminder_are_not_left_in_the_future(clock):
    leased = start()
    clock.shift(HOUR)
    clock.listen(1)
    slow = start(clock=310)
    clock.shift(31)
    heartbeats.heard(timezone.now())
    assert leased.pk in [due.match_id for due in timeouts.lease_due()]
    clock.shift(-HOUR)
    clock.listen(1)
    assert fresh(leased).due_at == timezone.now() + timedelta(seconds=30)
    assert fresh(slow).due_at == timezone.now() + timedelta(seconds=310 * 0.8)


def test_a_real_outage_and_a_waiting_tap_still_count_after_a_step_back(clock):
    match = start()
    clock.shift(20)
    clock.listen(1)
    assert move(match)
    tap = StoredUpdate.objects.create(key="tap")
    clock.shift(-HOUR)
    clock.listen(1)
    outage = Outage.objects.get()
    tap.refresh_from_db()
    assert outage.ended_at - outage.started_at == timedelta(seconds=21)
    assert outage.ended_at == tap.received_at == timezone.now()


def test_a_heartbeat_from_the_future_is_no_sign_of_life(clock):
    heartbeats.beat(Role.WORKER)
    clock.shift(-HOUR)
    assert not heartbeats.is_alive(Role.WORKER)


def test_beat_notices_a_jump_that_the_bot_missed_and_goes_on_sending_its_tasks(clock, monkeypatch):
    sent = []
    monkeypatch.setattr("core.tasks.dispatch_due", tick)
    monkeypatch.setattr(ClockScheduler, "apply_entry", lambda _, entry, **kw: sent.append(entry))
    monkeypatch.setattr(ClockScheduler, "producer", None)
    clock.shift(HOUR)
    beat, match = ClockScheduler(app), start()
    beat.tick()
    clock.shift(-HOUR)
    beat.tick()
    assert left(match) == 30
    clock.shift(6)
    # A tick sends one task at most.
    for _ in beat.schedule:
        beat.tick()
    assert [entry.name for entry in sent].count("pulse") == 1


def test_a_busy_webhook_moves_the_clocks_on_by_the_corrected_time(clock):
    reckoning = Watermark(1)
    reckoning.heard_until(timezone.now(), 0)
    clock.shift(-HOUR)
    moments = []
    for number in (100, 101, 102):
        clock.shift(1)
        StoredUpdate.objects.create(key=f"1:{number}")
        moments.append(timezone.now())
        proven = reckoning.heard_until(timezone.now(), 1)
    assert proven == moments[-2]

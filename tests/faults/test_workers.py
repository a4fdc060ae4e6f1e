import pytest
from django.db import OperationalError, connection, transaction
from django.utils import timezone
from kombu.exceptions import OperationalError as BrokerError

from admin_site import beat
from admin_site.celery import app
from core import tasks
from core.games.chinchirorin.game import CHINCHIRORIN
from core.matches import failures, timeouts
from core.models import Heartbeat, Match, Move, Role, Transfer
from tests.faults.connections import drop_connections
from tests.faults.tables import DRAGON, fresh, listen, move, show, start, timed_out

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.postgresql]


def work():
    for due in timeouts.lease_due():
        tasks.advance(due.match_id, due.version)


def test_a_task_that_the_broker_lost_is_sent_again(monkeypatch):
    def broker_is_dead(*args, **kwargs):
        raise BrokerError

    match = start()
    listen(seconds=31)
    monkeypatch.setattr(tasks.advance, "apply_async", broker_is_dead)
    with pytest.raises(BrokerError):
        tasks.dispatch_due()
    listen(seconds=timeouts.LEASE.seconds)
    assert timed_out(match) and match.moves.count() == 1


def test_beat_scans_quickly_only_while_matches_have_been_due_lately(monkeypatch):
    monkeypatch.setattr(tasks.advance, "apply_async", lambda *args, **kwargs: None)
    monkeypatch.setattr(beat.Scheduler, "tick", lambda _: 300)
    scheduler = beat.ClockScheduler(app, lazy=True)
    start()
    assert scheduler.tick() == beat.RESTING_SCAN_SECONDS
    listen(seconds=31)
    assert [scheduler.tick(), scheduler.tick()] == [beat.SCAN_SECONDS] * 2
    monkeypatch.setattr(beat, "REST_AFTER_SECONDS", 0)
    listen(seconds=timeouts.LEASE.seconds)
    assert scheduler.tick() == beat.RESTING_SCAN_SECONDS


def test_beat_at_rest_sleeps_until_a_match_is_due_unless_one_has_changed(monkeypatch, settings):
    settings.ONE_PROCESS, slept = True, []
    monkeypatch.setattr(beat.Scheduler, "tick", lambda _: 300)
    scheduler = beat.ClockScheduler(app, lazy=True)
    monkeypatch.setattr(scheduler._woken, "wait", slept.append)
    scheduler.tick()
    match = start()
    scheduler.wake()
    assert scheduler.tick() == beat.RESTING_SCAN_SECONDS
    scheduler.tick()
    assert slept == [300, pytest.approx((match.due_at - timezone.now()).total_seconds(), abs=5)]


def test_beat_sends_the_tasks_that_look_for_work_only_when_there_is_some(monkeypatch):
    sent = []
    scheduler = beat.ClockScheduler(app)
    monkeypatch.setattr(scheduler, "apply_async", lambda task, **kw: sent.append(task.name))
    monkeypatch.setitem(beat.HAS_WORK, "tournaments", lambda: [1])
    for task in scheduler.schedule.values():
        scheduler.apply_entry(task)
    assert {*scheduler.schedule} - {*sent} == {"pair"}


def test_beat_sleeps_right_up_to_a_task_and_then_sends_it(monkeypatch, time_machine):
    sent = []
    monkeypatch.setattr(beat.ClockScheduler, "apply_entry", lambda _, task, **kw: sent.append(task))
    monkeypatch.setattr(beat.ClockScheduler, "producer", None)
    time_machine.move_to(timezone.now(), tick=False)
    scheduler = beat.ClockScheduler(app)
    scheduler.tick()
    time_machine.shift(min(each["schedule"] for each in app.conf.beat_schedule.values()) - 0.005)
    assert scheduler.tick() == pytest.approx(0.005, abs=0.001) and not sent
    time_machine.shift(0.006)
    scheduler.tick()
    assert len(sent) == 1


def test_moves_that_are_rolled_back_leave_nothing():
    match = start()
    before = Match.objects.values().get()
    with pytest.raises(OperationalError), transaction.atomic():
        while not Transfer.objects.exists() and fresh(match).is_open:
            move(fresh(match))
        raise OperationalError
    assert Match.objects.values().get() == before
    assert not Move.objects.exists() and not Transfer.objects.exists()
    assert move(match)


def test_a_worker_whose_idle_connection_was_dropped_does_its_next_task():
    match = start()
    listen(seconds=31)
    drop_connections([connection])
    tasks.advance(match.pk, match.version)
    assert match.moves.count() == 1 and not fresh(match).failures
    drop_connections([connection])
    tasks.pulse()
    assert Heartbeat.objects.filter(role=Role.WORKER).exists()


def test_a_task_for_a_match_that_does_not_exist_is_passed_over(caplog):
    tasks.advance(404, 1)
    tasks.think(404, 1)
    assert not caplog.records


def test_a_match_that_keeps_raising_is_set_aside_while_the_rest_go_on(monkeypatch):
    broken, sound = start(), start(DRAGON)
    with monkeypatch.context() as patch:
        patch.setattr(type(CHINCHIRORIN), "clock_move", lambda *_: 1 / 0)
        for _ in range(failures.FAILURES_ALLOWED):
            assert not fresh(broken).set_aside_at
            listen(minutes=5)
            work()
    assert fresh(broken).set_aside_at and not move(broken)
    assert not broken.seats.filter(timeouts__gt=0).exists()
    assert sound.moves.filter(by="clock").exists()
    listen(hours=1)
    assert not timed_out(broken)

    failures.resume(broken.pk)
    show(broken)
    listen(seconds=20)
    assert not timed_out(broken)
    listen(seconds=11)
    assert timed_out(broken)

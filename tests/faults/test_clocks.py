from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from core import audit
from core.games.records import verify
from core.health import heartbeats
from core.matches import deadlines, timeouts
from core.matches.records import record_of
from core.models import Outage, Status, StoredUpdate, Transfer
from tests.faults.tables import (
    DRAGON,
    fresh,
    listen,
    move,
    mover,
    show,
    start,
    tick,
    timed_out,
    wait,
)

pytestmark = pytest.mark.django_db
HOUR, DAY = 3600, 86400


def outage(seconds):
    wait(seconds=seconds)
    tick()
    heartbeats.heard(timezone.now())


def duel_past_its_first_turns():
    """On a 60 s clock, at the start of a turn of several steps."""
    match = start(DRAGON, clock=60)
    while match.turn < 3:
        move(match)
        match = show(match)
    return match


def test_a_turn_that_was_shown_to_a_listening_bot_times_out():
    match = start()
    listen(seconds=20)
    assert not timed_out(match)
    listen(seconds=11)
    assert timed_out(match)


def test_no_clock_runs_until_the_turn_is_shown():
    match = start(shown=False)
    listen(hours=1)
    assert not timed_out(match)
    show(match)
    listen(seconds=20)
    assert not timed_out(match)
    listen(seconds=11)
    assert timed_out(match)


def test_no_one_times_out_while_the_bot_is_down():
    match = start()
    listen(seconds=29)
    wait(hours=5)
    assert not timed_out(match)


@pytest.mark.parametrize("seconds", [4, 9, 11, HOUR])
def test_after_an_outage_of_any_length_a_short_clock_is_whole(seconds):
    match = start()
    listen(seconds=27)
    outage(seconds)
    listen(seconds=20)
    assert not timed_out(match)
    listen(seconds=11)
    assert timed_out(match)


def test_an_outage_that_began_after_the_deadline_excuses_nothing():
    match = start()
    listen(seconds=31)
    wait(seconds=60)
    heartbeats.heard(timezone.now())
    assert Outage.objects.exists() and timed_out(match)


def test_an_outage_is_not_forgotten_when_a_later_step_is_slow_to_be_shown():
    match = duel_past_its_first_turns()
    listen(seconds=1)
    outage(50)
    move(match)
    listen(seconds=100)
    show(match)
    listen(seconds=45)
    assert not timed_out(match)
    listen(seconds=16)
    assert timed_out(match)


def test_a_tap_that_came_in_time_beats_the_clock_while_it_waits_to_be_handled():
    match = start()
    listen(seconds=29)
    tap = StoredUpdate.objects.create(key="tap", sender_id=mover(match))
    for _ in range(3):
        listen(seconds=2)
        assert not timed_out(match)
    assert move(match)
    tap.delete()
    assert not timed_out(match)


@pytest.mark.parametrize(("overdue", "pause"), [(4, 1), (12, 3), (HOUR, 5)])
def test_a_tap_that_the_bot_is_slow_to_handle_is_asked_after_ever_less_often(overdue, pause):
    match = start()
    StoredUpdate.objects.create(key="tap", sender_id=mover(match))
    StoredUpdate.objects.update(received_at=timezone.now() - timedelta(days=1))
    with time_machine.travel(timezone.now(), tick=False):
        listen(seconds=(fresh(match).deadline - timezone.now()).total_seconds() + overdue)
        assert not timed_out(match)
        assert fresh(match).due_at - timezone.now() == timedelta(seconds=pause)


def test_someone_elses_waiting_tap_does_not_hold_the_clock():
    match = start()
    StoredUpdate.objects.create(key="tap", sender_id=mover(match) + 1000)
    listen(seconds=31)
    assert timed_out(match)


def test_a_step_handled_late_leaves_time_for_the_next():
    match = duel_past_its_first_turns()
    listen(seconds=80)
    assert move(match) and show(match).turn == match.turn
    assert not timed_out(match)
    listen(seconds=6)
    assert timed_out(match)


def test_the_clock_finishes_a_turn_legally_from_every_step():
    for steps in range(3):
        match = duel_past_its_first_turns()
        for _ in range(steps):
            move(match)
            match = show(match)
        listen(seconds=61)
        assert timed_out(match)
        assert fresh(match).turn == match.turn + 1
    assert not list(audit.findings())


@pytest.mark.parametrize("late", [0, HOUR])
def test_a_timer_task_that_runs_again_changes_nothing(late):
    match = start()
    listen(seconds=31)
    [due] = timeouts.lease_due()
    timeouts.advance(due.match_id, due.version)
    show(match)
    listen(seconds=late)
    timeouts.advance(due.match_id, due.version)
    assert match.moves.count() == 1


def test_a_timer_task_that_runs_early_changes_nothing():
    match = start()
    listen(seconds=1)
    timeouts.advance(match.pk, match.version)
    assert not match.moves.exists()


@pytest.mark.parametrize("clock", [60, 3 * DAY])
def test_a_duel_unreachable_for_a_day_is_cancelled_with_no_forfeit(clock):
    match = start(DRAGON, clock)
    deadlines.unreachable(match.pk)
    listen(hours=23)
    assert not timed_out(match) and fresh(match).is_open
    listen(hours=1, seconds=1)
    assert not timed_out(match)

    match = fresh(match)
    assert verify(record_of(match)).reason == "cancelled"
    assert not Transfer.objects.exists()
    assert [seat.rating_change for seat in match.seated] == [None, None]


def test_a_day_of_our_own_absence_cancels_nothing():
    match = start(shown=False)
    listen(seconds=1)
    outage(2 * DAY)
    listen(minutes=1)
    tick()
    assert fresh(match).status == Status.LIVE

"""An outage gives back what it took, once, and leaves time to notice that it is over."""

from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from bot.delivery.match_screen import screen_of
from bot.messages import tracking
from core.finding import offers
from core.games.policy import Terms
from core.health import heartbeats
from core.matches import deadlines
from core.models import Heartbeat, Match, Role, Seat, Status
from core.models.locks import locked_match
from core.models.uptime import WEB
from tests.core.factories import player
from tests.faults.tables import DRAGON, fresh, open_lobby, show, start, tick, timed_out

pytestmark = [pytest.mark.django_db, pytest.mark.postgresql]
MINUTE, HOUR, DAY = 60, 3600, 86400
BOT, BOTH = (Role.BOT,), (Role.BOT, WEB)


@pytest.fixture
def passes(time_machine):
    """Lets time pass, with some roles down. Those come back at its end, unless they `stay`."""
    time_machine.move_to(timezone.now(), tick=False)
    returns = {Role.BOT: lambda: heartbeats.heard(timezone.now()), WEB: heartbeats.web_is_serving}

    def let_pass(seconds, down=(), stay=()):
        time_machine.shift(seconds)
        Heartbeat.objects.exclude(role__in=(*down, *stay)).update(at=timezone.now())
        tick()
        for role in down:
            returns[role]()
            tick()

    let_pass(0, BOTH)
    return let_pass


def left(match):
    match = fresh(match)
    return (match.deadline - (match.unshown_since or timezone.now())).total_seconds()


def on_live_board(clock):
    match = start(clock=clock)
    Seat.objects.update(board_open_until=timezone.now())
    return match


@pytest.mark.parametrize("down", [BOT, (WEB,), BOTH, BOTH[::-1]], ids=str)
def test_with_a_restart_every_day_three_days_run_out_after_three_days_and_the_restarts(
    passes, down
):
    match = on_live_board(3 * DAY)
    for _ in range(3):
        passes(DAY / 2)
        passes(40, down)
        passes(DAY / 2 - 1)
    assert left(match) == 3 and not timed_out(match)
    passes(3)
    assert timed_out(match)


@pytest.mark.parametrize(
    ("clock", "before", "outage", "after"),
    [
        (30, 2, 4, 30),
        (90, 70, 15, 70),
        (90, 2, 15, MINUTE),
        (3 * DAY, DAY, 9 * DAY, DAY),
        (3 * DAY, 2, 15, MINUTE),
        (3 * DAY, 2, HOUR, HOUR),
        (5 * HOUR, 2, 9 * DAY, HOUR),
    ],
)
def test_what_is_left_after_an_outage(passes, clock, before, outage, after):
    match = start(clock=clock)
    passes(clock - before)
    passes(outage, BOT)
    assert left(match) == after and not timed_out(match)


def test_a_turn_that_begins_within_an_outage_gets_back_only_its_own_part(passes):
    passes(HOUR, stay=BOT)
    match = start(clock=DAY)
    passes(HOUR, BOT)
    assert left(match) == DAY


@pytest.mark.parametrize(("long", "short"), [BOTH, BOTH[::-1]])
def test_a_short_outage_within_a_long_one_neither_hides_it_nor_adds_to_it(passes, long, short):
    match = on_live_board(DAY)
    passes(5 * HOUR)
    passes(HOUR, stay=[long])
    passes(20, [short], stay=[long])
    passes(HOUR, [long])
    assert left(match) == 19 * HOUR


def test_a_web_that_is_gone_for_good_does_not_make_each_restart_a_long_one(passes):
    match = on_live_board(3 * DAY)
    for _ in range(6):
        passes(DAY, stay=[WEB])
        passes(20, BOT, stay=[WEB])
    assert timed_out(match)


@pytest.mark.parametrize("worker_is_up", [True, False])
def test_a_clock_that_stands_still_in_an_outage_gets_that_time_once(
    passes, monkeypatch, worker_is_up
):
    match = start(clock=DAY)
    passes(5 * HOUR)
    if not worker_is_up:
        monkeypatch.setattr("core.matches.timeouts.lease_due", list)
    passes(HOUR, stay=BOT)
    with locked_match(match.pk) as locked:
        deadlines.hold(locked)
    passes(HOUR, BOT)
    passes(MINUTE)
    assert show(match).version > match.version
    passes(20, BOT)
    with locked_match(match.pk) as locked:
        deadlines.hold(locked)
    assert left(show(match)) == 19 * HOUR


def test_the_chat_is_drawn_again_with_the_new_deadline(passes):
    match = start(DRAGON, clock=DAY)
    tracking.put_up_board(match)
    board = partial(screen_of, bot_name="bot")
    passes(HOUR)
    before = board(fresh(match).tracked_messages.get())
    match.tracked_messages.update(shown_version=fresh(match).version, shown_revision=1)
    passes(HOUR, BOT)
    after = board(tracking.behind().get())
    true_end = match.deadline + timedelta(hours=1)
    assert f'unix="{int(true_end.timestamp())}"' in after.text and after.frame != before.frame


@pytest.mark.parametrize("shown", [True, False])
def test_a_lobby_gets_back_what_an_outage_took(passes, shown):
    lobby = open_lobby()
    Match.objects.update(unshown_since=None if shown else timezone.now())
    passes(5 * MINUTE)
    passes(HOUR, BOT)
    passes(5 * MINUTE - 1)
    assert fresh(lobby).is_open
    passes(1)
    assert fresh(lobby).reason == "expired"


def test_an_invitation_keeps_the_rest_of_its_hour(passes):
    lobby = offers.invite(player(0), "luck", Terms(DRAGON))
    passes(10 * MINUTE)
    passes(20, BOT)
    assert (fresh(lobby).deadline - timezone.now()).total_seconds() == 50 * MINUTE


@pytest.mark.parametrize("outage_is_noted", [True, False])
def test_an_invitation_can_be_accepted_the_moment_that_the_bot_is_back(passes, outage_is_noted):
    token = offers.invite(player(0), "luck", Terms(DRAGON)).offer.token
    passes(2 * HOUR, stay=BOT)
    if outage_is_noted:
        heartbeats.heard(timezone.now())
    waiting = offers.accept(token, player(1), "luck")
    assert offers.ready(waiting.pk, player(0), "luck").status == Status.LIVE

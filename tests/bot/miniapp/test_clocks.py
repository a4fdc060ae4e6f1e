"""The live board starts clocks, and its absence runs none out."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from telegram import User

from bot.messages import posts, shown
from bot.miniapp import playing
from bot.miniapp.keys import key_of
from core.health import heartbeats
from core.matches import deadlines, open_boards
from core.models import Pulse, Role, Seat
from core.models.uptime import WEB
from tests.faults.tables import DRAGON, fresh, listen, move, start, timed_out


def test_only_the_movers_board_starts_the_clock_and_all_are_told(duel, mover, waiter):
    with waiter.watching(duel) as theirs:
        assert not next(theirs)["view"]["clock"]["running"] and fresh(duel).unshown_since
        with mover.watching(duel) as own:
            assert next(own)["view"]["clock"]["running"] and not fresh(duel).unshown_since
        assert any(state["view"]["clock"]["running"] for state in theirs)


def test_a_clock_runs_on_through_a_turn_played_without_a_stream(duel, mover, waiter):
    views = []
    for _ in range(6):
        caller = mover if fresh(duel).turn_seat == duel.turn_seat else waiter
        views.append(caller.move(duel).json()["view"])
    # It waits only where the turn has passed to someone who has not seen it.
    running = [view["clock"]["running"] for view in views]
    assert running == [view["turn"] == view["seat"] for view in views] and any(running)


def test_a_turn_that_reaches_an_open_board_needs_no_chat_and_waits_for_none(db):
    match = start(DRAGON)
    posts.put_up_board(match)
    open_boards.renew([seat.pk for seat in match.seated])
    move(match)
    shown.hold_clocks({match.group.chat_id})
    assert fresh(match).unshown_since is None
    open_boards.close([seat.pk for seat in match.seated])
    shown.hold_clocks({match.group.chat_id})
    assert fresh(match).unshown_since


def test_a_move_from_an_open_board_takes_four_queries(db):
    match = start(DRAGON)
    open_boards.renew([seat.pk for seat in match.seated])
    player = match.seated[match.turn_seat].player
    user, [first, *_] = (
        User(player.telegram_id, player.name, False),
        match.engine.moves(match.position()),
    )
    with CaptureQueriesContext(connection) as captured:
        playing.move(key_of(match), user, match.decision, first)
    words = [query["sql"].split()[0] for query in captured]
    made = [word for word in words if word not in ("SAVEPOINT", "RELEASE")]
    assert made == ["SELECT", "SELECT", "INSERT", "UPDATE"]


@pytest.fixture
def on_board(db):
    """A table whose mover has used the live board, while the web was last heard just now."""
    match = start(clock=30)
    open_boards.note_use(match.seated[match.turn_seat])
    open_boards.pulse()
    return match


def test_no_turn_is_lost_while_the_web_is_down_and_the_clock_then_starts_afresh(on_board):
    listen(minutes=5)
    assert not timed_out(on_board)
    open_boards.pulse()
    assert fresh(on_board).deadline > timezone.now() + timedelta(seconds=20)
    assert not timed_out(on_board)
    listen(seconds=31)
    heartbeats.beat(WEB)
    assert timed_out(on_board)


def test_an_outage_of_the_web_does_nothing_for_a_player_in_the_chat(on_board):
    Seat.objects.update(board_open_until=None)
    listen(minutes=5)
    open_boards.pulse()
    assert timed_out(on_board)


def test_a_clock_that_ran_out_before_the_outage_is_not_given_back(on_board):
    listen(seconds=60)
    Pulse.objects.exclude(role=Role.BOT).update(at=timezone.now() - timedelta(seconds=20))
    open_boards.pulse()
    assert timed_out(on_board)


def test_a_web_that_is_gone_for_good_holds_no_match_for_ever(on_board):
    listen(seconds=deadlines.UNSHOWN_LIMIT.total_seconds() + 60)
    assert timed_out(on_board)

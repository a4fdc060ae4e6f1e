"""The live board starts clocks, and its absence runs none out."""

import threading
from contextlib import ExitStack
from datetime import timedelta

import pytest
from django.db import connection
from django.db.backends.utils import CursorWrapper
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from telegram import User

from bot.messages import shown, tracking
from bot.miniapp import hub, playing
from bot.models import Place
from bot.ui.board_links import key_of
from core.games.registry import engine_of, position_of
from core.health import heartbeats
from core.matches import deadlines, open_boards
from core.models import Heartbeat, Match, Role, Seat
from core.models.uptime import WEB
from tests.bot.miniapp.client import until, user_at
from tests.core.matches.test_throwing_ahead import where_the_banker
from tests.faults.tables import DICE, DRAGON, fresh, listen, move, start, timed_out


@pytest.fixture
def settle(monkeypatch):
    """Waits until any clock that these sockets' messages would start has started."""
    monkeypatch.setattr(hub, "CLOCK_SECONDS", 0)

    def wait_for(*sockets):
        # A refused move waits behind any work that came before it.
        for socket in sockets * 2:
            socket.send(decision=0, move="none")
            socket.next_with("answers")

    return wait_for


def test_only_the_movers_confirmation_starts_the_clock_and_all_are_told(
    settle, duel, mover, waiter
):
    with waiter.socket(duel) as theirs, mover.watching(duel) as stream, mover.socket(duel) as own:
        version = own.receive()["version"]
        own.send(shown=version - 1)
        own.send(shown=version + 1)
        for state in (theirs.confirm_next(), next(stream), mover.state(duel)):
            assert not state["view"]["clock"]["running"]
        settle(own, theirs)
        assert fresh(duel).unshown_since

        own.send(shown=version)
        for told in (own.receive(), theirs.receive(), next(stream)):
            assert told["view"]["clock"]["running"]
        assert not fresh(duel).unshown_since


def test_a_new_turn_waits_though_its_board_is_open_and_goes_to_the_chat_at_last(db):
    match = start(DRAGON)
    waiter = 1 - match.turn_seat
    panel = match.tracked_messages.create(place=Place.PRIVATE, seat=waiter, chat_id=1)
    open_boards.renew([seat.pk for seat in match.seated])
    while fresh(match).turn_seat != waiter:
        move(fresh(match))
    assert fresh(match).unshown_since and panel not in tracking.behind()
    listen(seconds=5)
    assert panel in tracking.behind()
    listen(minutes=10)
    assert not timed_out(match)


@pytest.mark.parametrize("game", [DICE, DRAGON])
@pytest.mark.parametrize("board", ["closes", "stays silent"])
def test_the_groups_board_starts_no_clock_that_a_live_board_has_yet_to_confirm(db, game, board):
    match = start(game)
    tracking.put_up_board(match)
    seats = [seat.pk for seat in match.seated]
    open_boards.renew(seats)
    deadlines.hold(fresh(match))
    match.tracked_messages.update(shown_decision=fresh(match).decision)
    shown.start_clock_if_shown(fresh(match))
    shown.take_over_clocks()
    assert fresh(match).unshown_since

    if board == "closes":
        open_boards.close(seats)
    else:
        Match.objects.update(unshown_since=timezone.now() - shown.BOARD_WAIT)
    shown.take_over_clocks()
    assert fresh(match).unshown_since is None


def test_confirmations_read_nothing_and_are_answered_with_the_clock_alone(duel, mover, monkeypatch):
    queries, execute = [], CursorWrapper._execute

    def note(cursor, sql, *rest):
        if threading.current_thread().name.startswith("boards"):
            queries.append(sql.split()[0])
        return execute(cursor, sql, *rest)

    with mover.socket(duel) as own:
        version = own.receive()["version"]
        monkeypatch.setattr(CursorWrapper, "_execute", note)
        own.send(shown=version)
        for _ in range(3):
            own.send(shown=version)
            own.send(ping=True)
        assert own.next_with("clock")["clock"]["running"]
        until(lambda: fresh(duel).seated[duel.turn_seat].board_is_open)
    assert queries == []


def test_a_clock_starts_though_its_page_closes_straight_after_confirming(duel, mover):
    with mover.socket(duel) as own:
        own.confirm_next()
    until(lambda: not fresh(duel).unshown_since)


def test_a_confirmation_that_moves_overtake_starts_no_clock_on_the_next_turn(duel, mover):
    with mover.socket(duel) as own:
        state = own.confirm_next()
        while state["legal"]:
            own.send(decision=state["decision"], move=state["legal"][0])
            while (newer := own.confirm_next())["version"] == state["version"]:
                pass
            state = newer
        with pytest.raises(TimeoutError):
            while True:
                own.receive(2 * hub.CLOCK_SECONDS)
    assert fresh(duel).unshown_since


def test_a_shared_clock_waits_for_every_board(settle, page):
    match, (banker, *others) = where_the_banker(has_a_point=True)
    page(user_at(match, banker.number)).move(match).raise_for_status()
    with ExitStack() as stack:
        pages = [page(user_at(match, seat.number)) for seat in others]
        *early, last = [stack.enter_context(each.socket(match)) for each in pages]
        for socket in early:
            socket.confirm_next()
        settle(*early)
        assert fresh(match).unshown_since
        last.confirm_next()
        assert last.receive()["view"]["clock"]["running"]


def test_a_clock_runs_on_through_a_turn_played_without_a_stream(duel, mover, waiter):
    views = []
    for _ in range(6):
        caller = mover if fresh(duel).turn_seat == duel.turn_seat else waiter
        views.append(caller.move(duel).json()["view"])
    # It waits only where the turn has passed to someone who has not seen it.
    running = [view["clock"]["running"] for view in views]
    assert running == [view["turn"] == view["seat"] for view in views] and any(running)


def test_the_next_step_of_a_turn_on_an_open_board_waits_for_no_chat(db):
    match = start(DRAGON)
    tracking.put_up_board(match)
    open_boards.renew([seat.pk for seat in match.seated])
    # On to a move that leaves its turn open.
    while move(before := fresh(match)) and fresh(match).turn != before.turn:
        assert fresh(match).unshown_since
    shown.hold_clocks({match.group.chat_id})
    assert fresh(match).unshown_since is None
    open_boards.close([seat.pk for seat in match.seated])
    shown.hold_clocks({match.group.chat_id})
    assert fresh(match).unshown_since


def test_a_move_from_an_open_board_that_is_not_held_takes_five_queries(db):
    match = start(DRAGON)
    open_boards.renew([seat.pk for seat in match.seated])
    player = match.seated[match.turn_seat].player
    user, [first, *_] = (
        User(player.telegram_id, player.name, False),
        engine_of(match).moves(position_of(match)),
    )
    with CaptureQueriesContext(connection) as captured:
        playing.move(key_of(match), user, match.decision, first)
    words = [query["sql"].split()[0] for query in captured]
    made = [word for word in words if word not in ("SAVEPOINT", "RELEASE")]
    assert made == ["SELECT", "SELECT", "INSERT", "UPDATE", "SELECT"]


@pytest.fixture
def on_board(db):
    """A table whose mover has used the live board, while the web was last heard just now."""
    match = start(clock=30)
    open_boards.note_use(match.seated[match.turn_seat])
    heartbeats.web_is_serving()
    return match


def test_no_turn_is_lost_while_the_web_is_down_and_the_clock_then_starts_afresh(on_board):
    listen(minutes=5)
    assert not timed_out(on_board)
    heartbeats.web_is_serving()
    assert not timed_out(on_board)
    assert fresh(on_board).deadline > timezone.now() + timedelta(seconds=20)
    listen(seconds=31)
    heartbeats.beat(WEB)
    assert timed_out(on_board)


def test_an_outage_of_the_web_does_nothing_for_a_player_in_the_chat(on_board):
    Seat.objects.update(board_open_until=None)
    listen(minutes=5)
    heartbeats.web_is_serving()
    assert timed_out(on_board)


def test_a_clock_that_ran_out_before_the_outage_is_not_given_back(on_board):
    listen(seconds=60)
    Heartbeat.objects.exclude(role=Role.BOT).update(at=timezone.now() - timedelta(seconds=20))
    heartbeats.web_is_serving()
    assert timed_out(on_board)


def test_a_web_that_is_gone_for_good_holds_no_match_for_ever(on_board):
    listen(seconds=deadlines.UNSHOWN_LIMIT.total_seconds() + 60)
    assert timed_out(on_board)

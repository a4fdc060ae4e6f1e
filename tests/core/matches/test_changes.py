"""Changes reach whoever follows them once they are committed, and only then."""

import asyncio
import queue
import threading
import time
from contextlib import suppress

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from bot.delivery import outbox, scanner
from bot.messages import tracking
from core.matches import changes, deadlines
from core.matches.changes import Change
from core.models import Notice, NoticeKind
from core.models.locks import locked_match
from core.people.players import meet_player
from tests.faults.tables import fresh, move, open_lobby, start
from tests.journeys.chat import over_http

pytestmark = pytest.mark.postgresql

CONNECTED = "connected"


@pytest.fixture
def heard(transactional_db):
    """Returns the next thing that a follower on another thread has heard."""
    told, done = queue.Queue(), threading.Event()

    async def follow():
        task = asyncio.create_task(changes.follow(told.put, lambda: told.put(CONNECTED)))
        await asyncio.to_thread(done.wait)
        task.cancel()
        await asyncio.wait([task])

    def begin():
        thread.start()
        assert told.get(timeout=60) == CONNECTED
        return lambda: told.get(timeout=60)

    thread = threading.Thread(target=lambda: asyncio.run(follow()))
    yield begin
    done.set()
    thread.join()


def test_a_move_is_heard_and_a_change_that_is_rolled_back_is_not(heard):
    match, undone = start(), start()
    next_heard = heard()
    with suppress(ZeroDivisionError), locked_match(undone.pk) as locked:
        changes.publish(locked)
        raise ZeroDivisionError
    move(match)
    assert next_heard() == Change(match.pk, fresh(match).version)


def test_a_follower_comes_back_after_its_connection_is_lost_and_says_so(heard):
    match = start()
    next_heard = heard()
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
                "WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )
        assert next_heard() == CONNECTED
    changes.publish(match)
    assert next_heard() == Change(match.pk, match.version)


def test_the_bot_is_not_woken_by_a_clock_or_by_its_own_move(heard):
    own, other = start(), start()
    next_heard = heard()
    changes.publish_clock(other)
    own.wakes_bot = False
    changes.publish(own)
    changes.publish(other)
    assert next_heard() == Change(other.pk, other.version)


@pytest.fixture
def no_scan(monkeypatch):
    monkeypatch.setattr(scanner, "HURRIED_SCAN_SECONDS", 3600)


@over_http
def test_the_sender_draws_a_move_made_elsewhere_without_scanning(no_scan, chat, fox, crane):
    chat.start_dice(fox, crane)
    move(chat.match)
    chat.wait_for(lambda: not tracking.behind().exists())
    assert f":{chat.match.decision}" in chat.board.buttons[0].data or chat.over


def test_the_lanes_of_many_matches_take_one_query(db, django_assert_num_queries):
    lobbies = [open_lobby() for _ in range(3)]
    for lobby in lobbies:
        tracking.put_up_board(lobby)
    with django_assert_num_queries(1):
        found = outbox.lanes_of({lobby.pk for lobby in lobbies[:2]})
    assert {lane.chat_id for lane, _ in found} == {each.group.chat_id for each in lobbies[:2]}


def test_only_changed_columns_are_written_even_those_that_were_set_back(db):
    with locked_match(start().pk) as match, CaptureQueriesContext(connection) as queries:
        deadlines.hold(match)
        match.unshown_since = None
        changes.publish(match)
    assert fresh(match).unshown_since is None
    assert '"version"' in queries[-1]["sql"] and '"state"' not in queries[-1]["sql"]


@pytest.fixture
def resting(settings, monkeypatch):
    """The sender makes no scan that it is not woken for."""
    settings.ONE_PROCESS = True
    monkeypatch.setattr(scanner, "FULL_SCAN_SECONDS", 3600)
    monkeypatch.setattr(scanner, "AWAKE_SECONDS", 0)
    monkeypatch.setattr(scanner, "HURRIED_SCAN_SECONDS", 0.01)


@over_http
def test_a_sender_at_rest_is_woken_by_news(resting, chat, fox):
    for tell in (Notice.save, lambda notice: Notice.objects.bulk_create([notice])):
        time.sleep(0.1)
        player = meet_player(fox.id, fox.name, "en")
        tell(Notice(kind=NoticeKind.FORGOTTEN, player=player))
        chat.wait_for(lambda: not Notice.objects.exists())

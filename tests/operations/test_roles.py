"""Second copies, and stopping."""

import logging
import threading

import pytest

from admin_site.running import workers
from core import tasks
from core.health import heartbeats
from core.matches import computer
from core.models import Role
from tests.journeys.chat import over_http
from tests.operations.installation import PATIENCE, Table, eventually


@over_http
@pytest.mark.postgresql
def test_a_second_bot_stands_by_until_the_first_has_gone(start_bot, telegram, fox, crane, caplog):
    caplog.set_level(logging.INFO, "bot")
    first = start_bot()
    with first:
        table = Table(telegram, [fox, crane]).start()
        (second := start_bot()).__enter__()
        eventually(lambda: "stands by" in caplog.text)
        table.throw()
    try:
        table.throw()
    finally:
        second.__exit__(None, None, None)
    assert "takes over" in caplog.text
    assert not [call for call in telegram.calls("getUpdates") if call.status == 409][1:]
    assert len(telegram.bot_messages(table.group)) == 1


@pytest.mark.postgresql
def test_thinking_delays_no_clock_and_is_finished_before_a_worker_stops(
    transactional_db, monkeypatch
):
    thinking, done = threading.Event(), []

    def think_until_told_to_stop(match_id, version):
        thinking.set()
        eventually(lambda: workers.state.should_stop is not None)
        done.append(match_id)

    monkeypatch.setattr(computer, "take_turn", think_until_told_to_stop)
    with workers.working(workers.QUEUES, 1, lambda: None):
        tasks.think.apply_async((7, 1), queue=tasks.COMPUTER_QUEUE)
        assert thinking.wait(PATIENCE)
        tasks.pulse.apply_async(queue=tasks.CLOCKS_QUEUE)
        eventually(lambda: heartbeats.last(Role.WORKER))
        assert not done
    assert done == [7]

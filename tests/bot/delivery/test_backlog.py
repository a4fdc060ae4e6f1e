"""When the queue is long, what players need in order to move goes first."""

import time

import pytest

from bot.delivery import sender
from bot.delivery.fair_queue import FairQueue
from bot.delivery.message import Lane
from bot.delivery.pacing import Allowance
from tests.journeys.chat import offers_the_open_throw


@pytest.fixture
def put_back(monkeypatch):
    """Whose panel went back into the queue, and to how many seconds behind a newcomer."""
    seen, turn = [], FairQueue.turn

    def noted(queue, lane, since=None):
        if since:
            seen.append((lane.receiver, since - time.monotonic()))
        return turn(queue, lane, since)

    monkeypatch.setattr(FairQueue, "turn", noted)
    return seen


@pytest.fixture
def duel(chat, fox, crane, put_back, monkeypatch):
    chat.start_dragon(fox, crane)
    for player in (fox, crane):
        chat.panel(player)
    monkeypatch.setattr(sender, "BACKLOG_SECONDS", -1)
    # Even of a microsecond's wait, that makes 1,000 seconds.
    monkeypatch.setattr(sender, "PUT_BACK_SHARE", 1e9)
    return chat


def test_a_watchers_panel_is_put_back_once_and_then_drawn_though_the_queue_stays_long(
    duel, put_back
):
    watcher = duel.mover
    duel.play_turn()
    [seconds] = [seconds for receiver, seconds in put_back if receiver == watcher.id]
    assert seconds > 900
    assert "Waiting for" in duel.panel(watcher).text


@pytest.mark.parametrize("sent", [[], [1.0]])
def test_a_group_that_has_heard_nothing_gets_its_board_in_that_panels_place(
    duel, monkeypatch, sent
):
    forward = []
    monkeypatch.setattr(Allowance, "sent_since", lambda allowance, moment: sent)
    monkeypatch.setattr(FairQueue, "bring_forward", lambda queue, lane: forward.append(lane))
    duel.play_turn()
    assert set(forward) == (set() if sent else {Lane(duel.match.group.chat_id)})


def test_the_board_and_the_movers_panel_are_never_put_back(duel, put_back):
    duel.play_turn()
    put_back.clear()
    mover = duel.mover
    duel.tap(mover, duel.panel(mover).buttons[0], on=duel.panel(mover))
    assert not {receiver for receiver, _ in put_back} & {0, mover.id}
    assert f":{duel.match.decision}:" in duel.panel(mover).buttons[0].data
    assert duel.match.unshown_since is None


def test_a_watcher_opens_their_panel_resigns_and_sees_the_result_without_being_put_back(
    duel, put_back
):
    watcher, pk = duel.mover, duel.match.pk
    duel.play_turn()
    put_back.clear()
    duel.tap(watcher, data=f"panel:{pk}")
    assert "Your hand" in duel.panel(watcher).text
    duel.tap(watcher, on=duel.panel(watcher), data=f"resign:{pk}:ephemeral")
    [confirm] = [b for b in duel.panel(watcher).buttons if (b.data or "").startswith("yield")]
    duel.tap(watcher, confirm, on=duel.panel(watcher))
    assert duel.over and not put_back


def test_a_chat_that_is_woken_as_it_waits_keeps_no_place_once_it_is_drawn(table, monkeypatch):
    running, turn = table.telegram.driven.sender, FairQueue.turn

    def woken_meanwhile(queue, lane, since=None):
        # As each scan does to a chat in a backlog.
        running.wake([lane])
        return turn(queue, lane, since)

    monkeypatch.setattr(FairQueue, "turn", woken_meanwhile)
    table.tap(table.mover, table.board.buttons[0])
    table.wait_for(lambda: not running._lanes)
    assert offers_the_open_throw(table)

"""When the queue is long, the allowance goes to what players need in order to move."""

from functools import cache
from types import SimpleNamespace

import pytest

from bot.delivery import sender
from bot.messages import posts
from tests.journeys import chat as journey


@pytest.fixture
def duel(chat, fox, crane, monkeypatch):
    chat.start_dragon(fox, crane)
    for player in (fox, crane):
        chat.panel(player)
    monkeypatch.setattr(sender, "SWAMPED_SECONDS", -1)
    # A watcher's panel stays behind, so the bot never comes to a full rest.
    monkeypatch.setattr("tests.journeys.chat.posts", SimpleNamespace(behind=posts.pressing))
    monkeypatch.setattr(journey, "_work_query", cache(journey._work_query.__wrapped__))
    return chat


def test_a_watchers_panel_waits_until_the_queue_is_short_and_the_clock_does_not(duel, monkeypatch):
    watcher = duel.mover
    duel.play_turn()
    assert "👉" in duel.panel(duel.mover).text and duel.mover.name in duel.board.text
    assert duel.match.unshown_since is None
    assert [post.receiver for post in posts.behind()] == [watcher.id]
    assert "Waiting for" not in duel.panel(watcher).text

    monkeypatch.setattr(sender, "SWAMPED_SECONDS", 60)
    duel.wait_for(lambda: "Waiting for" in duel.panel(watcher).text)


def test_a_watchers_panel_is_drawn_when_their_turn_comes(duel):
    first = duel.mover
    duel.play_turn()
    duel.play_turn()
    assert duel.mover == first
    assert f":{duel.match.decision}:" in duel.panel(first).buttons[0].data


def test_a_watcher_can_still_open_their_panel_resign_and_see_the_result(duel):
    watcher, pk = duel.mover, duel.match.pk
    duel.play_turn()
    duel.tap(watcher, data=f"panel:{pk}")
    assert "Your hand" in duel.panel(watcher).text
    duel.tap(watcher, on=duel.panel(watcher), data=f"resign:{pk}:ephemeral")
    [confirm] = [b for b in duel.panel(watcher).buttons if (b.data or "").startswith("yield")]
    duel.tap(watcher, confirm, on=duel.panel(watcher))
    assert duel.over and not posts.behind().exists()

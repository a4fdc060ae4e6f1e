"""Clocks in real time, with real workers and Telegram's own pace of polling."""

from datetime import timedelta

import pytest

from admin_site.running import routes, web
from core.games.protocol import By
from core.games.registry import policy_of
from core.health import heartbeats
from core.models import Outage, Role, StoredUpdate
from tests.journeys.chat import GroupChat, over_http

LATEST = timedelta(seconds=4)


@pytest.fixture(params=["polling", "webhook"])
def intake(request, transactional_db, settings, telegram):
    settings.TELEGRAM_WEBHOOK = request.param == "webhook"
    settings.TELEGRAM_BOT_TOKEN = telegram.token
    with (
        web.listen("127.0.0.1", 0) as listener,
        routes.public(web.staff_site()) as app,
        web.running(app, listener),
    ):
        settings.PUBLIC_URL = web.root(listener)
        yield request.param


@over_http
@pytest.mark.postgresql
def test_both_games_run_to_their_end_and_idle_players_time_out_promptly(
    workers, intake, chat, telegram, players, fox, crane, monkeypatch
):
    monkeypatch.setattr(policy_of("dragon"), "first_turn_extra", timedelta(0))
    other = GroupChat(telegram, telegram.add_group("Others", players), players)
    chat.start_dice(fox, crane, terms="60s")
    other.start_dragon(fox, crane, terms="60s classic")
    # Long enough for the bot to sit through idle polls.
    for table in (chat, other):
        table.age(seconds=55)
    for table in (chat, other):
        timed_out = table.wait_for(table.match.moves.filter(by=By.CLOCK).order_by("number").first)
        assert timedelta(0) <= timed_out.made_at - timed_out.deadline < LATEST
        table.rest()

    chat.finish_dice()
    idler = other.waiter
    while not other.over:
        if other.mover == idler:
            turn = other.match.turn
            other.age(seconds=59.5)
            other.wait_for(lambda turn=turn: other.over or other.match.turn > turn)
            other.rest()
        else:
            other.play_turn()

    assert other.match.reason == "forfeit"
    assert not Outage.objects.exists()
    assert bool(telegram.calls("getUpdates")) == (intake == "polling")


@over_http
def test_a_batch_that_was_cut_to_one_update_vouches_for_none_behind_it(
    start_bot, telegram, fox, monkeypatch
):
    waiting_at_each_heartbeat = []
    monkeypatch.setattr(
        heartbeats,
        "heard",
        lambda *_: waiting_at_each_heartbeat.append(3 - StoredUpdate.objects.count()),
    )
    for _ in range(3):
        telegram.say(fox, fox, "/help")
    # As if the last bot had polled a moment ago.
    telegram.skip(60)
    telegram.updates.pace_poll(0, 100, 0)
    telegram.skip(-60)
    with start_bot():
        telegram.wait_for(lambda: waiting_at_each_heartbeat)
    assert not any(waiting_at_each_heartbeat)


@over_http
def test_idle_polls_alone_are_no_outage(start_bot, telegram):
    telegram.faults.fail(502, method="getWebhookInfo", probability=1)
    with start_bot():
        first = telegram.wait_for(lambda: heartbeats.last(Role.BOT))
        telegram.wait_for(lambda: heartbeats.last(Role.BOT) > first)
    assert not Outage.objects.exists()

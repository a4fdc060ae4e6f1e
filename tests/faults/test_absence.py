"""The bot comes back after a long time, or to a corrected clock."""

from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from bot.intake import store
from bot.messages import tracking
from bot.models import TrackedMessage
from core.games.protocol import By
from core.models import Match, Status, StoredUpdate
from tests.journeys.chat import GroupChat, over_http

HOUR = 3600


@pytest.fixture
def table(telegram, players):
    return GroupChat(telegram, telegram.add_group("Friends", players), players)


def test_commands_twenty_hours_old_open_nothing_and_get_one_apology(
    start_bot, table, telegram, fox, crane
):
    telegram.updates.clear()
    telegram.skip(-20 * HOUR)
    for member, text in [(fox, "/dice 500 5s"), (crane, "/join"), (fox, "/go"), (crane, "/top")]:
        telegram.say(member, table.place, text)
    telegram.skip(20 * HOUR)
    before = len(table.messages())
    with start_bot():
        table.rest()
        assert not Match.objects.exists()
        said = [message.text for message in table.messages()[before:]]
        assert len(said) == 1 and "I was away" in said[0]
        table.say(fox, "/dice")
    assert table.match.status == Status.LOBBY


def test_a_move_sent_before_a_long_absence_still_counts(start_bot, table, telegram, players):
    with start_bot():
        table.start_dice(*players)
    telegram.skip(-20 * HOUR)
    telegram.say(table.mover, table.place, "/roll")
    telegram.skip(20 * HOUR)
    with start_bot():
        table.rest()
    assert [move.by for move in table.match.moves.all()] == [By.PLAYER]
    assert not any("I was away" in message.text for message in table.messages())


def test_a_start_tapped_hours_ago_and_kept_by_the_webhook_starts_nothing(
    start_bot, table, telegram, fox, crane
):
    with start_bot():
        table.say(fox, "/dice")
        table.tap(crane, data=f"join:{table.match.pk}")
    telegram.tap(fox, table.board, data=f"go:{table.match.pk}")
    store.store(
        store.stored_updates_of(telegram.bot.id, [p.body for p in telegram.updates.batch(9)])
    )
    telegram.updates.clear()
    StoredUpdate.objects.update(received_at=timezone.now() - timedelta(hours=20))
    with start_bot():
        table.rest()
    assert table.match.status == Status.LOBBY
    assert "I was away" in table.messages()[-1].text


@over_http
def test_a_board_that_was_put_off_does_not_wait_for_a_clock_set_back_to_catch_up(
    chat, fox, time_machine
):
    chat.say(fox, "/dice")
    before = chat.board.id
    with transaction.atomic():
        tracking.repost(TrackedMessage.objects.all())
        TrackedMessage.objects.update(retry_at=timezone.now() + timedelta(minutes=5))
    time_machine.move_to(timezone.now() - timedelta(hours=1))
    chat.wait_for(lambda: chat.board.id > before)

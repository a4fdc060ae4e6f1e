from datetime import timedelta

import pytest
from django.utils import timezone

from bot.delivery import outbox
from bot.messages import tracking
from bot.models import TrackedMessage
from tests.faults.tables import open_lobby


@pytest.mark.django_db
def test_a_bot_that_starts_behind_draws_the_longest_undrawn_chats_first():
    chats = {}
    for minutes in (3, 9, 1, 7, 5):
        match = open_lobby()
        tracking.put_up_board(match)
        drawn_at = timezone.now() - timedelta(minutes=minutes)
        TrackedMessage.objects.filter(match=match).update(drawn_at=drawn_at)
        chats[minutes] = match.group.chat_id
    lanes = outbox.lanes_with_work(None)
    assert [lane.chat_id for lane in lanes] == [chats[minutes] for minutes in (9, 7, 5, 3, 1)]

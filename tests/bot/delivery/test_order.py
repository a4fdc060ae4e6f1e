"""Which of a chat's waiting messages goes next."""

from datetime import timedelta

import pytest
from django.utils import timezone

from bot.delivery import outbox
from bot.delivery.jobs.base import SendContext
from bot.delivery.message import Lane, Receipt
from bot.delivery.uploads import Uploads
from bot.messages import queue, tracking
from bot.ui.screen import Screen
from tests.faults.tables import open_lobby

pytestmark = [pytest.mark.django_db, pytest.mark.postgresql]
GROUP = -5


def write(text, age=0, chat_id=GROUP, **address):
    written = timezone.now() - timedelta(seconds=age)
    queue.write(chat_id, Screen(text), created_at=written, **address)


def send_next(chat_id=GROUP, queues_turn=False):
    packed = outbox.next_job(Lane(chat_id), SendContext("bot", Uploads(1)), False, queues_turn)
    if packed is None:
        return None
    job, outgoing = packed
    job.delivered(outgoing, Receipt(1))
    return outgoing


def send_all(chat_id=GROUP):
    return list(iter(lambda: send_next(chat_id), None))


def test_a_board_goes_before_news_and_news_before_replies():
    match = open_lobby()
    chat_id = match.group.chat_id
    write("Reply", 30, chat_id)
    write("News", 20, chat_id, news=True)
    tracking.put_up_board(match)
    board, *rest = send_all(chat_id)
    assert board.photo and [outgoing.text for outgoing in rest] == ["News", "Reply"]


@pytest.mark.parametrize(("age", "passes"), [(0, False), (30, True)])
def test_only_an_overdue_reply_takes_its_turn_between_boards(age, passes):
    match = open_lobby()
    tracking.put_up_board(match)
    write("Reply", age, match.group.chat_id)
    assert (send_next(match.group.chat_id, queues_turn=True).text == "Reply") == passes


def test_identical_replies_merge_unless_their_topics_or_threads_differ():
    for command in range(1, 71):
        write("Points", reply_to=command)
    write("Points", topic=100)
    write("Points", thread=200)
    sent = [(outgoing.topic, outgoing.reply_to) for outgoing in send_all()]
    assert sent == [(None, 70), (100, None), (None, 200)]


def test_a_stale_reply_is_dropped_but_news_and_edits_are_not():
    write("Stale", 61)
    write("Receipt", 600, edits=7)
    write("Decision", 3 * 24 * 3600, news=True)
    assert [outgoing.text for outgoing in send_all()] == ["Decision", "Receipt"]

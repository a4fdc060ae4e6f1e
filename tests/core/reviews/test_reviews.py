"""Asking for reviews, making them behind live play, and who is shown what."""

import random
from datetime import timedelta
from itertools import pairwise
from unittest.mock import patch

import pytest
import time_machine
from django.utils import timezone

from core import tasks
from core.demo import play
from core.games.dragon.computer.analysis import analyse
from core.games.dragon.reviewer import DuelReviewer
from core.games.policy import Terms
from core.games.records import replay
from core.matches import opening
from core.models import GameName, Match, Notice, Review, Status
from core.people.groups import meet_group
from core.privacy import erasure
from core.refusals import Refused, Why
from core.reviews import asking, making, reading
from core.reviews.retrying import Retry
from tests.core.factories import group, played, player
from tests.core.reviews.duels import RECORD, hasty_reviews, make_waiting, play_record  # noqa: F401

pytestmark = [pytest.mark.django_db, pytest.mark.postgresql]


def finished():
    return play_record(play.start(group(), [player(0), player(1)], Terms(GameName.DRAGON)))


def refusal(act, *args):
    with pytest.raises(Refused) as caught:
        act(*args)
    return caught.value.why


def later(time):
    return time_machine.travel(timezone.now() + time)


@pytest.fixture
def make():
    """In place of the search, for tests of the queue alone."""
    with patch.object(DuelReviewer, "make", return_value={"made": True}) as stand_in:
        yield stand_in


def test_only_a_finished_duel_is_reviewed_even_if_it_once_had_a_review(make):
    for match in (played(), played(GameName.DRAGON, turns=0, where=group(2))):
        assert refusal(asking.ask, match, player(0)) == Why.NO_REVIEW
    Match.objects.update(status=Status.CLOSED)

    match = finished()
    asking.ask(match, player(0))
    make_waiting()
    match.status = Status.LIVE
    assert refusal(reading.read, match, player(0).telegram_id) == Why.NO_REVIEW


def test_it_is_made_once_and_each_chat_that_waits_is_told_once(make):
    match = finished()
    for asker, seat in [(0, None), (1, None), (1, 1)]:
        asking.ask_in_chat(match, player(asker), seat)
    due = making.lease_due()
    assert making.lease_due() is None
    tasks.review(*due)
    tasks.review(*due)
    asking.ask_in_chat(match, player(0), 0)
    make_waiting()
    assert make.call_count == 1
    told = Notice.objects.filter(kind="review").order_by("pk").values_list("group", "player")
    assert list(told) == [(match.group_id, None), (None, player(1).pk)]


def test_a_killed_worker_is_replaced_but_not_for_ever(make):
    first, second = finished(), finished()
    for match in (first, second):
        asking.ask(match, player(0))
    make.side_effect = [SystemExit] * making.MOST_STARTS + [SystemExit, {"made": True}]
    for lapses in range(making.MOST_STARTS + 1):
        with later(lapses * making.LEASE * 1.1), pytest.raises(SystemExit):
            make_waiting()
    with later((making.MOST_STARTS + 1) * making.LEASE * 1.1):
        make_waiting()
    assert asking.review_of(first).has_failed
    assert asking.review_of(second).content == {"made": True}

    with later(timedelta(days=1)):
        tasks.prune()
    assert (asking.review_of(first), asking.review_of(second).asker) == (None, None)


def test_the_computer_moves_while_a_review_is_made_and_progress_shows(make):
    match, tiger = finished(), player(2)
    own_chat = meet_group(tiger.telegram_id, "", True, "en")
    solo = opening.open_table(own_chat, tiger, "luck", Terms(GameName.DRAGON, computer="easy"))
    if not solo.computer_to_move:
        solo = play.play_on(solo, random.Random(1), solo.turn)
    assert solo.computer_to_move

    def review(frames, progress):
        progress(0.4)
        return {"seen": [Review.objects.get().percent, Match.objects.get(pk=solo.pk).turn]}

    make.side_effect = review
    asking.ask(match, player(0))
    make_waiting()
    assert Review.objects.get().content == {"seen": [40, solo.turn + 1]}


def test_a_player_has_limits_which_being_forgotten_does_not_reset(make, monkeypatch):
    monkeypatch.setattr(asking, "REVIEWS_A_DAY", 2)
    first, second, third = (finished() for _ in range(3))
    monkeypatch.setattr(asking, "WAITING_AT_ONCE", 1)
    asking.ask(first, player(2))
    assert refusal(asking.ask, second, player(2)) == Why.REVIEWS_WAITING
    make_waiting()
    asking.ask(second, player(2))
    make_waiting()
    assert erasure.request(player(2))
    assert refusal(asking.ask, third, player(2)) == Why.TOO_MANY_REVIEWS
    assert asking.ask(first, player(2)).content
    with later(timedelta(days=1)):
        assert asking.ask(third, player(2)).due_at


@pytest.mark.usefixtures("hasty_reviews")
def test_cards_are_told_only_to_those_who_could_have_the_record():
    match = finished()
    asking.ask(match, player(0))
    make_waiting()
    review = Review.objects.get()
    discard = match.moves.filter(move__startswith="discard").first()
    told = {"move": discard.number, "seat": discard.seat}
    review.content["moments"][0] |= told | {"played": discard.move, "better": "discard wood1"}
    review.content["luck"] = [told | {"cards": ["wood1"], "change": -0.2}]
    review.save()

    def told_to(chat_id):
        read = reading.read(Match.objects.get(), chat_id)
        return [discard.number in [point.move for point in read.turning_points], bool(read.luck)]

    for own in (match.group.chat_id, player(0).telegram_id, player(1).telegram_id):
        assert told_to(own) == [True, True]
    for watcher in (None, player(2).telegram_id):
        assert told_to(watcher) == [False, False]
        read = reading.read(match, watcher)
        assert refusal(Retry, read, discard.number) == Why.NOT_SEATED


@pytest.mark.usefixtures("hasty_reviews")
def test_live_play_waits_for_one_search_at_most():
    steps = []

    def search(*asked):
        steps.append("search")
        return analyse(*asked)

    with patch("core.games.dragon.review.analyst.analyse", search):
        DuelReviewer().make(replay(RECORD), lambda share: steps.append("progress"))
    assert "search" in steps and ("search", "search") not in pairwise(steps)

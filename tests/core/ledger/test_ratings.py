from datetime import timedelta

import pytest
from django.db.models import F

from core.ledger import stats
from core.matches import lobby
from core.models import GameName, Match, Player
from core.models.locks import locked_match
from core.models.matches import Unrated
from core.moderation import reversals
from tests.core.factories import group, played, player

pytestmark = [pytest.mark.django_db, pytest.mark.postgresql]


def resigned_after(turns, where=None):
    match = played(GameName.DRAGON, turns, where=where)
    assert match.turn == turns + 1
    lobby.leave(match.pk, player(0).telegram_id)
    return Match.objects.get(pk=match.pk)


def ratings():
    return [each.rating for each in Player.objects.order_by("pk")]


def test_duels_resigned_before_each_side_has_finished_five_turns_change_no_rating():
    for turns in (2, 2, 2, 9):
        assert resigned_after(turns).unrated == Unrated.TOO_SHORT
    assert ratings() == [1000, 1000] and not stats.best_rated(group())

    assert not resigned_after(10).unrated
    assert ratings() == [895, 1105] and stats.best_rated(group()) == [player(1), player(0)]


def test_only_three_duels_a_day_between_the_same_two_are_rated_in_all_groups_together():
    assert not any(resigned_after(10, group(number)).unrated for number in (1, 2, 1))
    before = ratings()
    assert resigned_after(10, group(3)).unrated == Unrated.TOO_OFTEN and ratings() == before

    Match.objects.update(ended_at=F("ended_at") - timedelta(days=1))
    assert not resigned_after(10).unrated and ratings() != before


def test_a_void_duel_is_not_one_of_the_days_three():
    *_, third = (resigned_after(10) for _ in range(3))
    with locked_match(third.pk) as third:
        reversals.void(third)
    assert not resigned_after(10).unrated

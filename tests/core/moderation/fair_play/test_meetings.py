from datetime import timedelta

import pytest
from django.utils import timezone

from core.models import Match, Seat
from core.models.locks import locked_match
from core.moderation import reversals
from core.moderation.fair_play.meetings import Meeting, recent
from tests.core.factories import balances, group, played, player
from tests.core.moderation.fair_play.duels import resigned

pytestmark = [pytest.mark.django_db, pytest.mark.postgresql]


def met():
    return recent(None).meetings


@pytest.mark.parametrize(("turn", "early"), [(19, True), (20, False)])
def test_a_resignation_is_early_before_the_turn_that_its_game_names(turn, early):
    match = resigned(group(), turn)
    fox, crane = (seat.player_id for seat in match.seated)
    assert met() == [Meeting(match.pk, crane, fox, match.transfers.get().amount, early)]


def test_being_removed_by_an_admin_is_not_giving_up():
    resigned(group())
    Seat.objects.filter(number=1).update(removed_by=player(2))
    assert [each.gave_up_early for each in met()] == [False]


def test_a_dice_table_is_split_into_pairs_that_add_up_to_the_ledger():
    match = played(seats=4)
    with locked_match(match.pk) as locked:
        reversals.reverse_round(locked, match.transfers.earliest("pk").round)

    held = {seat.player_id: 0 for seat in match.seated}
    for each in met():
        held[each.loser] -= each.points
        held[each.winner] += each.points

    assert {pk: points for pk, points in held.items() if points} == balances(match) != {}


def test_a_duel_that_moved_only_rating_counts():
    match = resigned(group(), 12)
    match.transfers.all().delete()
    fox, crane = (seat.player_id for seat in match.seated)
    assert met() == [Meeting(match.pk, crane, fox, 0, True)]


def void(match):
    with locked_match(match.pk) as locked:
        reversals.void(locked)


def age(match):
    Match.objects.update(ended_at=timezone.now() - timedelta(days=31))


def make_friendly(match):
    Match.objects.update(friendly=True)


@pytest.mark.parametrize("change", [void, age, make_friendly])
def test_voided_old_and_friendly_matches_are_left_out(change):
    match = resigned(group(), 12)
    assert met()
    change(match)
    assert not met()

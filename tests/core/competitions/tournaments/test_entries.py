from datetime import timedelta

import pytest
from django.utils import timezone

from core.competitions.tournaments import entries, organising
from core.matches.direct_duels import start_duel
from core.models import Player, Sanction, Tournament
from core.moderation import group_settings, sanctions
from core.people import cooling_off
from core.privacy import erasure
from core.refusals import Refused, Why
from tests.core.competitions.tournaments.factories import (
    KNOCKOUT,
    LEAGUE,
    QUICK,
    abort,
    join,
    later,
    live,
    opened,
    person,
    play_out,
    started,
    told,
    work,
)
from tests.core.factories import admin, group

pytestmark = pytest.mark.django_db


def why(action, *args, **how):
    with pytest.raises(Refused) as refused:
        action(*args, **how)
    return refused.value.why


def seeded(tournament):
    return [entrant.player for entrant in entries.joined(tournament)]


def test_only_an_admin_opens_starts_or_cancels():
    assert why(organising.open_tournament, group(), KNOCKOUT, QUICK, False) == Why.ADMINS_ONLY
    cup = opened(3)
    assert why(organising.start, cup.pk, False) == Why.ADMINS_ONLY
    assert why(organising.cancel, cup.pk, False) == Why.ADMINS_ONLY


def test_a_group_has_one_of_each_kind_at_a_time_and_none_of_a_game_that_is_off():
    opened(0)
    assert why(opened, 0) == Why.TOURNAMENT_UNDER_WAY
    opened(0, LEAGUE)
    off = group_settings.configure(group(2), plays_dragon=False)
    assert why(opened, 0, where=off) == Why.GAME_OFF


def test_a_place_takes_both_a_tap_in_the_group_and_a_word_in_private():
    cup = opened(2)
    assert why(entries.confirm, cup.pk, person(3)) == Why.JOIN_IN_THE_GROUP
    assert why(entries.ask_to_join, cup.pk, person(3), "1", False) == Why.NOT_A_MEMBER
    entries.ask_to_join(cup.pk, person(3), "1", True)
    assert why(organising.start, cup.pk, True) == Why.TOURNAMENT_TOO_FEW
    entries.confirm(cup.pk, person(3))
    assert why(join, cup, person(3)) == Why.ALREADY_ENTERED
    organising.start(cup.pk, True)
    assert why(join, cup, person(4)) == Why.TOURNAMENT_STARTED


def test_a_full_league_takes_another_once_someone_leaves():
    league = opened(16, LEAGUE)
    assert why(join, league, person(17)) == Why.TOURNAMENT_FULL
    entries.leave(league.pk, person(1))
    join(league, person(17))
    assert why(entries.leave, league.pk, person(1)) == Why.NOT_ENTERED


def test_seeds_go_by_rating_and_leave_out_whoever_was_banned_or_forgotten_meanwhile():
    cup = opened(5)
    Player.objects.filter(pk=person(4).pk).update(skill=30)
    sanctions.impose(admin(), sanctions.Penalty(Sanction.Kind.BAN, person(1), group()), "Rude.")
    erasure.request(person(2))
    organising.start(cup.pk, True)
    assert seeded(cup) == [person(4), person(3), person(5)]


def test_someone_paused_for_aborting_cannot_join_and_someone_cooling_off_can():
    for _ in range(3):
        abort(start_duel(person(4), person(5), QUICK), 4)
    cooling_off.begin(person(2))
    cup = opened(3)
    assert why(join, cup, person(4)) == Why.TOO_MANY_ABORTS
    organising.start(cup.pk, True)
    assert not live(work(cup))[2, 3].friendly


@pytest.mark.parametrize(("players", "status"), [(3, "running"), (2, "cancelled")])
def test_at_its_set_time_it_starts_or_is_called_off(players, status):
    cup = opened(players, starts_at=timezone.now() + timedelta(hours=1))
    assert work(cup).status == Tournament.Status.OPEN
    with later(timedelta(hours=1)):
        assert work(cup).status == status
    assert told("over").filter(facts__too_few=True).count() == 3 - players


@pytest.mark.parametrize("days", [-1, 31])
def test_a_starting_time_is_within_thirty_days(days):
    assert why(opened, 0, starts_at=timezone.now() + timedelta(days)) == Why.TOURNAMENT_TIME


def test_a_group_taken_off_the_list_finishes_its_tournament_and_starts_no_other(settings):
    running, waiting = started(3), opened(3, LEAGUE)
    settings.ALLOWED_GROUPS = frozenset({-99})
    assert why(organising.start, waiting.pk, True) == Why.GROUP_NOT_ALLOWED
    assert play_out(running).champion == person(1)
    assert why(opened, 0) == Why.GROUP_NOT_ALLOWED

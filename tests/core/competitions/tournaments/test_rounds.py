import random
from datetime import timedelta

import pytest
from django.utils import timezone

from core.competitions.tournaments import entries, organising, rounds
from core.competitions.tournaments.overview import Overview
from core.competitions.tournaments.results import claim
from core.demo import play
from core.finding import offers
from core.games.policy import Terms
from core.health import heartbeats
from core.matches.direct_duels import start_duel
from core.models import Bar, Heartbeat, Match, Outage, Role, Sanction, Tournament, Transfer
from core.models.locks import locked_match
from core.moderation import reversals, sanctions
from core.privacy import erasure, group_move
from core.refusals import Refused, Why
from tests.core.competitions.tournaments.factories import (
    LEAGUE,
    QUICK,
    abort,
    end,
    later,
    live,
    person,
    play_out,
    results,
    started,
    stay_away,
    told,
    work,
)
from tests.core.factories import admin, cancel, group

pytestmark = pytest.mark.django_db


def void(match):
    with locked_match(match.pk) as match:
        reversals.void(match)


def let_claims_lapse(cup):
    with later(timedelta(minutes=5)):
        Heartbeat.objects.filter(role=Role.BOT).delete()
        heartbeats.beat(Role.BOT)
        return work(cup)


@pytest.mark.postgresql
def test_a_knockout_with_byes_crowns_one_champion_and_tells_each_round_once():
    cup = started(5)
    assert list(live(cup)) == [(4, 5)]
    assert play_out(cup, max).champion == person(5)
    assert [notice.facts["round"] for notice in told("round").order_by("pk")] == [1, 2, 3]
    assert told("over").count() == 1
    assert Match.objects.count() == 4
    assert rounds.due() == []


@pytest.mark.postgresql
def test_a_league_goes_to_the_most_points_and_a_draw_is_not_replayed():
    league = play_out(started(3, LEAGUE), lambda seeds: 3 if 3 in seeds else None)
    table = [(line.seed, line.points) for line in Overview(league).standings()]
    assert table == [(3, 4), (1, 1), (2, 1)]
    assert (league.champion, Match.objects.count()) == (person(3), 3)


def test_its_duels_are_rated_move_no_points_and_a_rematch_is_no_part_of_it():
    cup = started(3)
    match = play.play_on(live(cup)[2, 3], random.Random(1), 10)
    entries.leave(cup.pk, person(2))
    assert person(3).rating > 1000 > person(2).rating
    assert not Transfer.objects.exists()
    match.refresh_from_db()
    offers.rematch(match, person(2), "1")
    end(offers.rematch(match, person(3), "2"), 2)
    assert results(work(cup), 1)[1] == ("won", 3)


@pytest.mark.parametrize(("replay", "result"), [(3, ("won", 3)), (None, ("on_seed", 2))])
def test_a_drawn_knockout_duel_is_replayed_once(replay, result):
    cup = started(3)
    end(live(cup)[2, 3], None)
    end(live(work(cup))[2, 3], replay)
    assert results(work(cup), 1)[1] == result


@pytest.mark.parametrize("aborter", [2, 3])
def test_whoever_aborts_loses(aborter):
    cup = started(3)
    abort(live(cup)[2, 3], aborter)
    assert results(work(cup), 1)[1] == ("walkover", 5 - aborter)


def test_after_a_no_show_the_other_wins_by_showing_that_they_are_there():
    cup = started(3)
    other = stay_away(live(cup)[2, 3])
    assert results(work(cup), 1)[1] == ("", None)
    assert told("claim").get().player == person(other)
    with pytest.raises(Refused):
        claim(cup.pk, person(5 - other))
    claim(cup.pk, person(other))
    assert list(live(work(cup))) == [(1, other)]


def test_someone_who_has_opened_the_live_board_need_not_claim():
    cup = started(3)
    match = live(cup)[2, 3]
    match.seats.exclude(number=match.turn_seat).update(board_open_until=timezone.now())
    other = stay_away(match)
    assert results(work(cup), 1)[1] == ("walkover", other)


def test_when_both_are_absent_both_are_out_and_the_next_opponent_has_a_bye():
    cup = started(3)
    stay_away(live(cup)[2, 3])
    let_claims_lapse(work(cup))
    assert results(cup, 1)[1] == ("both_absent", None)
    assert (results(cup, 2), cup.champion) == ([("bye", 1)], person(1))


def test_a_final_that_no_one_attends_has_no_champion():
    cup = started(3)
    end(live(cup)[2, 3], 2)
    stay_away(live(work(cup))[1, 2])
    let_claims_lapse(work(cup))
    assert (cup.status, cup.champion) == (Tournament.Status.FINISHED, None)


def test_a_claim_does_not_lapse_while_the_bot_is_away_or_just_after():
    cup = started(3)
    stay_away(live(cup)[2, 3])
    heartbeats.beat(Role.BOT)
    now = timezone.now()
    work(cup)
    with later(timedelta(minutes=4)):
        assert results(work(cup), 1)[1] == ("", None)
    Outage.objects.create(started_at=now, ended_at=now + timedelta(minutes=4))
    assert results(let_claims_lapse(cup), 1)[1] == ("", None)


@pytest.mark.parametrize("how", ["leaves", "is banned", "is forgotten"])
def test_whoever_goes_between_duels_is_withdrawn_and_their_opponents_walk_over(how):
    league, gone = started(3, LEAGUE), person(1)
    assert list(live(league)) == [(2, 3)]
    if how == "leaves":
        entries.leave(league.pk, gone)
    elif how == "is banned":
        sanctions.impose(admin(), sanctions.Penalty(Sanction.Kind.BAN, gone, group()), "Rude.")
    else:
        assert erasure.request(gone)
    play_out(league)
    assert results(league, 2) + results(league, 3) == [("walkover", 3), ("walkover", 2)]
    assert league.entrants.get(withdrawn=True).player == gone
    assert league.champion == person(2)


def test_an_admin_cannot_bar_their_next_opponent_out_of_it():
    cup = started(3)
    Bar.objects.create(group=group(), player=person(1))
    assert play_out(cup).champion == person(1)
    assert results(cup, 2) == [("won", 1)]


def test_a_cancelled_tournament_lets_its_duels_finish_and_pairs_no_more():
    cup = started(4)
    organising.cancel(cup.pk, True)
    assert len(live(cup)) == 2
    play_out(cup)
    assert (cup.status, cup.champion, Match.objects.count()) == ("cancelled", None, 2)


def test_it_follows_its_group_into_a_supergroup():
    cup = started(3)
    group_move.move(group().chat_id, -1001)
    assert play_out(cup).champion == person(1)
    assert told("over").get().group.chat_id == -1001


@pytest.mark.parametrize("annul", [void, lambda match: cancel(match.pk)], ids=["void", "cancel"])
def test_a_duel_that_is_stopped_is_played_again(annul):
    cup = started(3)
    stopped = live(cup)[2, 3]
    annul(stopped)
    assert live(work(cup))[2, 3] != stopped


def test_a_void_before_the_next_round_has_the_duel_played_again():
    cup = started(4)
    end(first := live(cup)[1, 4], 1)
    work(cup)
    void(first)
    assert set(live(work(cup))) == {(1, 4), (2, 3)}
    assert play_out(cup, max).champion == person(4)


def test_a_void_after_the_next_round_has_begun_leaves_a_bracket_alone():
    cup = started(3)
    end(first := live(cup)[2, 3], 3)
    work(cup)
    void(first)
    assert list(live(work(cup))) == [(1, 3)]
    assert rounds.due() == []
    end(final := live(cup)[1, 3], 3)
    work(cup)
    void(final)
    assert work(cup).champion == person(3)


def test_a_league_replays_a_void_duel_of_any_round_once_both_players_are_free():
    league = started(3, LEAGUE)
    end(first := live(league)[2, 3], 2)
    work(league)
    void(first)
    assert list(live(work(league))) == [(1, 3)]
    play_out(league, max)
    assert (results(league, 1), league.champion) == ([("won", 3)], person(3))


def test_a_fast_duel_waits_for_as_long_as_a_player_is_in_one_in_the_group():
    other = play.start(group(), [person(2), person(9)], Terms(QUICK.game, clock=300))
    cup = started(3)
    with later(3 * rounds.PATIENCE):
        assert not live(work(cup))
        assert results(cup, 1)[1] == ("", None)
    abort(other, 9)
    with later(4 * rounds.PATIENCE):
        assert list(live(work(cup))) == [(2, 3)]


def test_those_whose_pairing_waits_begin_no_other_fast_duel_against_a_person():
    other = start_duel(person(2), person(9), QUICK)
    started(3)
    abort(other, 9)
    for waiting in (person(2), person(3)):
        with pytest.raises(Refused, match=Why.TOURNAMENT_DUEL_NEXT):
            offers.invite(waiting, "1", QUICK)
    assert offers.invite(person(1), "1", QUICK)
    assert offers.invite(person(2), "1", Terms(QUICK.game, clock=3600))
    assert play.start(group(), [person(3)], Terms(QUICK.game, computer="easy")).started_at


def test_a_pause_for_aborting_that_would_hold_up_the_round_costs_the_pairing():
    cup = started(3)
    for _ in range(3):
        abort(start_duel(person(1), person(9), QUICK), 1)
    assert play_out(cup).champion == person(2)
    assert results(cup, 2) == [("walkover", 2)]

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.db.models import F
from django.utils import timezone

from core import tasks
from core.finding import avoiding, offers, search
from core.games.policy import Terms
from core.matches import aborts, direct_duels, lobby, timeouts
from core.models import GameName, Match, Player, Sanction, Status
from core.models.players import RATING_SCALE
from core.moderation import sanctions
from core.privacy import erasure
from core.refusals import Refused, Why
from tests.core import factories
from tests.core.factories import player

pytestmark = [pytest.mark.django_db, pytest.mark.postgresql]
FULL = Terms(GameName.DRAGON)


def ask(number, rating=1000, **terms):
    Player.objects.filter(pk=player(number).pk).update(skill=rating / RATING_SCALE)
    return search.find(player(number), f"tap {number}", Terms(GameName.DRAGON, **terms))


def wait(**time):
    back = timedelta(**time)
    Match.objects.update(opened_at=F("opened_at") - back, deadline=F("deadline") - back)


def pairs():
    return [[str(seat) for seat in m.seated] for m in Match.objects.filter(status=Status.LIVE)]


def why(call, *args):
    with pytest.raises(Refused) as refused:
        call(*args)
    return refused.value.why


def finished():
    """A while ago, by an abort."""
    match = lobby.leave(
        direct_duels.start_duel(player(0), player(1), FULL).pk, player(0).telegram_id
    )
    Match.objects.filter(pk=match.pk).update(ended_at=F("ended_at") - aborts.APART)
    return match


def test_the_second_to_ask_plays_under_the_commitment_shown_to_the_first():
    waiting, duel = ask(0), ask(1)
    assert pairs() == [["Fox", "Crane"]]
    assert (duel.commitment, duel.salt) == (waiting.commitment, "tap 0\ntap 1")


@pytest.mark.parametrize("other", [{"quick": True}, {"clock": 120}, {"classic": True}])
def test_no_wait_gives_anyone_terms_that_they_did_not_ask_for(other):
    ask(0), ask(1, **other)
    wait(minutes=9)
    search.pair_waiting()
    assert pairs() == []
    ask(2, **other)
    assert pairs() == [["Crane", "Tiger"]]


def test_the_nearest_in_rating_comes_before_the_longest_wait():
    ask(0, 920), ask(1, 1060), ask(2, 1000)
    assert pairs() == [["Crane", "Tiger"]]


def test_a_worker_pairs_distant_ratings_once_they_have_waited():
    ask(0, 700), ask(1, 1900)
    wait(seconds=30)
    tasks.pair()
    assert pairs() == []
    wait(seconds=90)
    tasks.pair(), tasks.pair()
    assert pairs() == [["Fox", "Crane"]]
    assert Match.objects.get(status=Status.CLOSED).reason == search.PAIRED


def test_a_player_has_one_search_at_a_time():
    assert ask(0) == ask(0)
    quick = ask(0, quick=True)
    assert list(search.searches()) == [quick]


def test_a_search_that_is_called_off_or_past_its_time_pairs_no_one():
    lobby.leave(ask(0).pk, player(0).telegram_id)
    late = ask(1)
    wait(minutes=11)
    assert ask(2).status == Status.LOBBY
    timeouts.advance(late.pk, late.version)
    assert Match.objects.get(pk=late.pk).reason == "expired"


def test_a_ban_ends_a_search_and_refuses_the_next():
    ask(0)
    ban = sanctions.Penalty(Sanction.Kind.BAN, player(0), None)
    sanctions.impose(factories.admin(), ban, "Rude.")
    assert ask(1).status == Status.LOBBY
    assert why(ask, 0) == Why.BANNED


def test_no_one_is_paired_into_a_second_fast_duel():
    ask(0)
    direct_duels.start_duel(player(0), player(3), FULL)
    assert ask(1).status == Status.LOBBY
    assert why(ask, 0) == Why.IN_A_FAST_DUEL
    assert ask(0, clock=3600).status == Status.LOBBY


@pytest.mark.parametrize("aborter", [0, 1])
def test_after_an_abort_the_two_are_not_handed_straight_back_to_each_other(aborter):
    ask(0)
    lobby.leave(ask(1).pk, player(aborter).telegram_id)
    ask(0), ask(1)
    search.pair_waiting()
    assert pairs() == []
    Match.objects.update(ended_at=F("ended_at") - aborts.APART)
    search.pair_waiting()
    assert pairs() == [["Fox", "Crane"]]


def test_after_an_abort_either_is_paired_with_someone_else_at_once():
    ask(0)
    lobby.leave(ask(1).pk, player(0).telegram_id)
    ask(0), ask(1), ask(2)
    assert pairs() == [["Fox", "Tiger"]]


def test_avoiding_holds_both_ways_until_it_is_taken_back():
    match = finished()
    avoiding.avoid(match, player(0))
    assert why(offers.rematch, match, player(0), "1") == Why.AVOIDED
    assert why(offers.rematch, match, player(1), "1") == Why.OPPONENT_UNAVAILABLE
    token = offers.invite(player(0), "1", FULL).offer.token
    assert why(offers.accept, token, player(1), "2") == Why.OPPONENT_UNAVAILABLE
    ask(0), ask(1)
    search.pair_waiting()
    assert pairs() == []
    avoiding.take_back(player(0), player(1).pk)
    search.pair_waiting()
    assert pairs() == [["Fox", "Crane"]]


def test_only_searches_that_a_player_could_join_are_listed_for_them():
    def clocks():
        return [terms.clock for terms in search.waiting_terms(player(0))]

    match = finished()
    ask(0), ask(1, clock=120), ask(2, clock=180), ask(3, clock=3600)
    assert clocks() == [120, 180, 3600]
    avoiding.avoid(match, player(1))
    assert clocks() == [180, 3600]
    direct_duels.start_duel(player(2), player(1), FULL)
    assert clocks() == [3600]
    Sanction.objects.create(kind="ban", player=player(0), author=factories.admin())
    assert clocks() == []


def test_being_forgotten_ends_offers():
    ask(0), offers.invite(player(0), "1", FULL)
    assert erasure.request(player(0))
    assert not offers.standing().exists()


def test_an_invitation_works_once_and_not_for_its_sender():
    token = offers.invite(player(0), "1", FULL).offer.token
    assert ask(3).status == Status.LOBBY
    assert why(offers.accept, token, player(0), "2") == Why.OWN_INVITATION
    assert offers.accept(token, player(1), "2").status == Status.LIVE
    assert why(offers.accept, token, player(2), "3") == Why.OFFER_GONE


def test_an_invitation_expires():
    invitation = offers.invite(player(0), "1", FULL)
    assert invitation.deadline - timezone.now() > timedelta(minutes=59)
    wait(minutes=61)
    assert why(offers.accept, invitation.offer.token, player(1), "2") == Why.OFFER_GONE


def test_a_rematch_starts_only_once_the_other_player_accepts():
    match = finished()
    asked = offers.rematch(match, player(1), "1")
    assert offers.rematch(match, player(1), "2") == asked
    assert why(offers.rematch, match, player(2), "3") == Why.NOT_SEATED
    assert why(offers.accept, asked.offer.token, player(2), "3") == Why.OFFER_GONE
    assert pairs() == []
    assert offers.rematch(match, player(0), "4") == asked
    assert pairs() == [["Crane", "Fox"]]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("askers", [2, 3, 4])
def test_those_who_ask_at_once_get_exactly_one_match_each(askers):
    people, together = [player(n) for n in range(askers)], Barrier(askers + 1)

    def at_once(who):
        together.wait()
        try:
            return search.find(who, "1", FULL) if who else search.pair_waiting()
        finally:
            connection.close()

    with ThreadPoolExecutor(askers + 1) as pool:
        list(pool.map(at_once, [*people, None]))
    playing = [name for pair in pairs() for name in pair]
    assert len(playing) == len(set(playing)) == askers // 2 * 2
    assert search.searches().count() == askers % 2

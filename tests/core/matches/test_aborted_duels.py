import random
from datetime import timedelta

import pytest
from django.db.models import F

from core.demo import play
from core.games.dragon.rules.settings import CLASSIC_FULL, STANDARD_FULL
from core.games.policy import Terms
from core.games.protocol import By
from core.ledger import stats
from core.matches import aborts, lobby, opening, rematches, timeouts
from core.matches.moves import legal_moves, make_move
from core.models import GameName, Match, Status, Transfer
from core.models.locks import locked_match
from core.refusals import Refused, Why
from tests.core.factories import group, player

pytestmark = pytest.mark.django_db


def duel(**terms):
    return play.start(group(), [player(0), player(1)], Terms(GameName.DRAGON, **terms))


def time_out(match):
    with locked_match(match.pk) as locked:
        timeouts._time_out(locked, locked.seated[locked.turn_seat])
    return Match.objects.get(pk=match.pk)


@pytest.mark.parametrize(("classic", "settings"), [(False, STANDARD_FULL), (True, CLASSIC_FULL)])
def test_a_duel_and_its_rematch_are_played_by_the_rule_set_asked_for(classic, settings):
    match = duel(classic=classic)
    assert match.rules == settings.to_json()
    assert rematches.same_terms(match).classic is classic


def test_an_aborted_duel_pays_nothing_and_counts_in_no_record():
    match = lobby.leave(duel().pk, player(0).telegram_id)
    assert (match.reason, match.unrated) == ("aborted", "") and not Transfer.objects.exists()
    assert [seat.rating for seat in match.seated] == [None, None]
    assert stats.record_of(player(1), None)[GameName.DRAGON] == stats.Tally()


@pytest.mark.parametrize("turns", [0, 1])
def test_a_first_turn_that_runs_out_with_no_move_made_aborts_the_duel(turns):
    match = duel()
    match = time_out(play.play_on(match, random.Random(0), turns) if turns else match)
    last = match.moves.latest("number")
    assert (match.reason, last.move, last.by) == ("aborted", "forfeit", By.CLOCK)


def test_a_first_turn_that_was_begun_is_finished_by_the_clock():
    match = duel(quick=True)
    seat = match.seated[match.turn_seat]
    summons = next(move for move in legal_moves(match, seat) if move.startswith("summon"))
    make_move(match, seat.player, None, summons)
    match = time_out(match)
    assert match.is_open and match.turn == 2


def test_a_classic_first_turn_times_out_like_any_other():
    match = time_out(duel(classic=True))
    assert match.is_open and match.turn == 2


def abort(by=0, **terms):
    return lobby.leave(duel(**terms).pk, player(by).telegram_id)


def open_duel(opener, where=None, **terms):
    return opening.open_table(where or group(), opener, "luck", Terms(GameName.DRAGON, **terms))


def age(**time):
    Match.objects.update(ended_at=F("ended_at") - timedelta(**time))


def test_a_third_abort_in_a_day_keeps_its_player_from_rated_duels_for_an_hour():
    abort()
    age(hours=22)
    abort()
    until = abort().ended_at + timedelta(hours=1)
    table = open_duel(player(1))
    Match.objects.update(unshown_since=None)
    for sit_down in (lambda: lobby.join(table.pk, player(0), "x"), lambda: open_duel(player(0))):
        with pytest.raises(Refused) as refusal:
            sit_down()
        assert refusal.value.why == Why.TOO_MANY_ABORTS
        assert until <= refusal.value.facts["until"] < until + timedelta(minutes=1)
    assert open_duel(player(0), group(2), computer="easy").friendly
    assert opening.open_table(group(3), player(0), "luck", Terms(GameName.CHINCHIRORIN))

    age(minutes=61)
    assert lobby.join(table.pk, player(0), "luck").status == Status.LIVE


@pytest.mark.postgresql
def test_only_a_days_own_aborts_against_people_count():
    abort()
    age(hours=24, minutes=1)
    abort()
    abort(by=1)
    lobby.leave(open_duel(player(0), computer="easy").pk, player(0).telegram_id)
    lobby.leave(duel().pk, player(0).telegram_id, removed_by=player(2))
    abort()
    assert aborts.paused_until(player(0)) is None
    abort()
    assert aborts.paused_until(player(0)) and not aborts.paused_until(player(1))


def test_a_lobby_opened_before_the_pause_does_not_start_with_that_player():
    waiting = open_duel(player(0), group(2))
    for _ in range(aborts.LIMIT):
        abort()
    Match.objects.update(unshown_since=None)
    waiting = lobby.join(waiting.pk, player(2), "luck")
    assert waiting.status == Status.LOBBY and [s.player for s in waiting.seated] == [player(2)]

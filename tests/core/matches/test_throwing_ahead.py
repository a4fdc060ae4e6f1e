"""Dice players who tap before their turn, share a clock, and take a leave back."""

import random
from datetime import timedelta
from unittest.mock import patch

import pytest
from django.utils import timezone

from core.demo import play
from core.games.policy import Terms
from core.games.records import verify
from core.games.registry import chance_of, engine_of, position_of, view_of
from core.health import heartbeats
from core.matches import deadlines, lobby, open_boards, queued, timeouts
from core.matches.moves import legal_moves, make_move
from core.matches.records import record_of
from core.models import Match, Notice, Role, Seat, Status
from core.models.locks import locked_match
from core.people.players import meet_player
from core.refusals import Refused, Why
from tests.core import factories

pytestmark = pytest.mark.django_db


def table(seed, seats=4, clock=60):
    players = [meet_player(1000 * seed + n + 1, f"P{n}", "en") for n in range(seats)]
    with patch("core.matches.opening.secrets", token_bytes=random.Random(seed).randbytes):
        return play.start(factories.group(seed + 1), players, Terms("chinchirorin", clock=clock))


def where_the_banker(has_a_point, **how):
    """A new table, and its seats in order of play."""
    for seed in range(50):
        match = table(seed, **how)
        state = position_of(match)
        thrown = engine_of(match).play(state, state.banker, "throw", chance_of(match)).state
        if (thrown.banker_point is not None) == has_a_point:
            return match, [match.seated[number] for number in state.order]
    raise AssertionError("no such seed")


def tap(match, seat, move="throw"):
    """With the button of the match as it was read."""
    return make_move(match.pk, seat.player, match.decision, move)


def now(match):
    return Match.objects.get(pk=match.pk)


def log(match):
    return list(match.moves.order_by("number").values_list("seat", "move", "by"))


def refusal(act, *args):
    with pytest.raises(Refused) as caught:
        act(*args)
    return caught.value.why


def show(match):
    with locked_match(match.pk) as match:
        deadlines.shown(match)
    return match


def run_out(match):
    Match.objects.filter(pk=match.pk).update(deadline=timezone.now() - timedelta(seconds=1))
    heartbeats.beat(Role.BOT)
    timeouts.advance(match.pk, now(match).version)


def test_taps_made_ahead_are_played_in_order_as_the_players_own():
    match, seats = where_the_banker(has_a_point=True)
    Seat.objects.update(timeouts=2)
    for seat in reversed(seats[1:]):
        assert tap(match, seat).moves == []
        assert legal_moves(now(match), seat) == []
    assert log(match) == []

    tap(match, seats[0])
    assert log(match) == [(seat.number, "throw", "player") for seat in seats]
    assert [bool(m.asked_at) for m in match.moves.order_by("number")] == [False, True, True, True]
    assert {seat.timeouts for seat in now(match).seated} == {0}
    assert all(legal_moves(now(match), seat) == ["throw"] for seat in seats)


def test_a_tap_is_dropped_when_the_banker_ends_the_round_outright():
    match, (banker, early, late, _) = where_the_banker(has_a_point=False)
    tap(match, early)
    tap(match, banker)
    assert log(match) == [(banker.number, "throw", "player")]
    assert now(match).queued == []
    assert refusal(tap, match, late) == refusal(tap, match, banker) == Why.OLD_BUTTON


def test_a_button_serves_each_player_once_in_its_round():
    match, (banker, first, second, last) = where_the_banker(has_a_point=True)
    for seat in (banker, first, last):
        tap(match, seat)
        refusal(tap, match, seat)
    tap(match, second)
    assert len(log(match)) == 4
    assert refusal(tap, match, first) == Why.OLD_BUTTON


def test_a_late_joiner_has_no_throw_until_the_next_round():
    match, _ = where_the_banker(has_a_point=True)
    match = lobby.join(match.pk, factories.player(0), "luck")
    assert legal_moves(match, match.seated[-1]) == []
    assert refusal(tap, match, match.seated[-1]) == Why.NOT_YOUR_TURN


def test_one_clock_covers_the_table_and_counts_only_against_the_silent():
    match, (banker, prompt, silent, early) = where_the_banker(has_a_point=True)
    tap(match, banker)
    deadline = show(match).deadline
    tap(match, prompt)
    tap(match, early)
    assert (now(match).deadline, now(match).unshown_since) == (deadline, None)

    run_out(match)
    assert [by for _, _, by in log(match)] == ["player", "player", "clock", "player"]
    assert [seat.number for seat in now(match).seated if seat.timeouts] == [silent.number]
    assert now(match).unshown_since


def test_all_who_are_silent_time_out_at_once_and_a_third_time_leaves():
    match, (banker, *others) = where_the_banker(has_a_point=True)
    Seat.objects.filter(pk=others[1].pk).update(timeouts=2)
    tap(match, banker)
    show(match)
    run_out(match)
    assert [now(match).seated[seat.number].timeouts for seat in others] == [1, 3, 1]
    assert view_of(now(match)).gone == {others[1].number}
    assert {by for _, _, by in log(match)[1:]} == {"clock"}


def test_no_clock_runs_until_all_who_share_it_have_been_shown_the_round():
    match, (banker, first, *rest) = where_the_banker(has_a_point=True)
    open_boards.open_board(first)
    tap(match, banker)
    assert open_boards.waits_for(now(match)) == {seat.pk for seat in (first, *rest)}
    tap(match, first)
    run_out(match)
    assert queued.awaited(now(match)) == rest


def test_a_long_clock_calls_all_who_have_not_tapped_once():
    match, (banker, first, early, last) = where_the_banker(has_a_point=True, clock=3600)
    Notice.objects.all().delete()
    for seat in (early, banker, first):
        tap(match, seat)
    calls = Notice.objects.order_by("pk").values_list("player", "turn")
    assert list(calls) == [(first.player_id, 2), (last.player_id, 4)]


def test_a_leave_that_is_taken_back_leaves_no_trace():
    match, seats = where_the_banker(has_a_point=True)
    tap(match, seats[2], "leave")
    assert lobby.stay(match.pk, seats[2].player)
    for seat in seats:
        tap(match, seat)
    assert log(match) == [(seat.number, "throw", "player") for seat in seats]


def test_a_leaver_still_throws_and_cannot_stay_once_the_round_is_over():
    match, (banker, leaver, *rest) = where_the_banker(has_a_point=True)
    tap(match, leaver, "leave")
    for seat in (banker, *rest):
        tap(match, seat)
    assert (leaver.number, "throw", "auto") in log(match)
    assert log(match)[-2] == (leaver.number, "leave", "player")
    assert view_of(now(match)).gone == {leaver.number}
    assert not lobby.stay(match.pk, leaver.player)


def test_no_one_stays_who_was_removed_or_has_sat_down_elsewhere():
    match, (banker, _, removed, moved) = where_the_banker(has_a_point=True)
    lobby.leave(match.pk, removed.player.telegram_id, removed_by=banker.player)
    assert not lobby.stay(match.pk, removed.player)
    tap(match, moved, "leave")
    play.start(match.group, [moved.player, factories.player(0)], Terms("chinchirorin"))
    assert refusal(lobby.stay, match.pk, moved.player) == Why.SEATED_ELSEWHERE


@pytest.mark.parametrize("seed", range(4))
def test_any_mix_of_taps_leaves_and_stays_gives_a_legal_record(seed):
    match, rng = table(seed, seats=5), random.Random(seed)
    while (match := now(match)).status == Status.LIVE:
        seat = rng.choice(match.seated)
        if seat.left:
            lobby.stay(match.pk, seat.player)
        elif rng.random() < 0.1:
            tap(match, seat, "leave")
        elif legal_moves(match, seat):
            tap(match, seat)
    assert verify(record_of(match)).reason == match.reason
    assert view_of(match).gone == {seat.number for seat in match.seated if seat.left}

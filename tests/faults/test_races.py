from functools import partial

import pytest

from core import audit
from core.matches import lobby, timeouts
from core.models import Match
from tests.faults.tables import DICE, DRAGON, fresh, listen, move, mover, show, start, together

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.postgresql]
ROUNDS = 5


@pytest.fixture(autouse=True)
def clean_audit(transactional_db):
    yield
    assert not list(audit.findings())


@pytest.mark.parametrize("game", [DICE, DRAGON])
def test_one_button_tapped_four_times_at_once_has_one_effect(game):
    match = start(game)
    for _ in range(3):
        assert sorted(together(*[partial(move, match)] * 4)) == [False, False, False, True]
        assert fresh(match).decision == match.decision + 1
        match = show(match)


def test_a_tap_just_as_the_clock_fires_has_one_effect():
    for _ in range(ROUNDS):
        match = start()
        listen(seconds=31)
        accepted, _ = together(
            partial(move, match), partial(timeouts.advance, match.pk, match.version)
        )
        assert match.moves.get().by == ("player" if accepted else "clock")


def test_two_workers_with_one_timer_task_time_out_once():
    for _ in range(ROUNDS):
        match = start()
        listen(seconds=31)
        together(*[partial(timeouts.advance, match.pk, match.version)] * 2)
        assert match.moves.count() == 1
        assert sum(match.seats.values_list("timeouts", flat=True)) == 1


def test_two_beats_lease_each_match_once():
    matches = [start() for _ in range(ROUNDS)]
    listen(seconds=31)
    first, second = together(timeouts.lease_due, timeouts.lease_due)
    assert sorted(due.match_id for due in first + second) == [match.pk for match in matches]


def test_resigning_as_the_other_moves_ends_the_duel_once():
    for _ in range(ROUNDS):
        match = start(DRAGON, classic=True)
        waiter = next(s.player.telegram_id for s in match.seated if s.number != match.turn_seat)
        assert waiter != mover(match)
        accepted, _ = together(partial(move, match), partial(lobby.leave, match.pk, waiter))
        assert match.moves.filter(by="player").count() == 1 + accepted
        assert match.transfers.count() == 1
    assert not Match.objects.filter(ended_at=None).exists()

from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from core.ledger import periods, points, tables
from core.ledger.periods import Period
from core.models.locks import locked_match
from core.moderation import group_settings, reversals
from tests.core.factories import balances, group, played

pytestmark = [pytest.mark.django_db, pytest.mark.postgresql]

# Sunday evening in London, and Monday morning in Tokyo.
SUNDAY = datetime(2027, 2, 28, 20, tzinfo=UTC)


def shown(period, game=None):
    standings = tables.ranked(periods.totals(group(), period), game)
    return {player.pk: won for player, won in standings if won}


def test_weeks_and_months_begin_in_the_groups_own_zone():
    with time_machine.travel(SUNDAY - timedelta(hours=6)):
        match = played()
    with time_machine.travel(SUNDAY):
        assert shown(Period.WEEK) == shown(Period.MONTH) == balances(match) != {}
        group_settings.configure(group(), time_zone="Asia/Tokyo")
        assert shown(Period.WEEK) == shown(Period.MONTH) == {}
        assert shown(Period.ALL) == shown(Period.ALL, "chinchirorin") == balances(match)
        assert shown(Period.ALL, "dragon") == {}


@pytest.mark.parametrize("worth_storing", [1, 1000])
def test_a_void_corrects_the_period_that_was_paid_in(worth_storing, monkeypatch):
    monkeypatch.setattr(periods, "WORTH_STORING", worth_storing)
    with time_machine.travel(SUNDAY) as clock:
        old = played(seed=1)
        clock.shift(timedelta(days=1))
        new = played(seed=2, seats=3)
        clock.shift(timedelta(minutes=5))
        periods.store_subtotals()
        assert group().subtotals.count() == (3 if worth_storing == 1 else 0)

        with locked_match(old.pk) as old:
            reversals.void(old)
        won = {seat.player_id: seat.points for seat in new.seated if seat.points}
        for _ in range(2):
            assert shown(Period.WEEK) == shown(Period.ALL) == won != {}
            clock.shift(timedelta(minutes=5))
        assert {player.pk: held for player, held in points.standings(group()) if held} == won


def test_equal_figures_share_a_place():
    assert tables.places([(None, figure) for figure in (9, 9, 4, 0, 0)]) == [1, 1, 3, 4, 4]

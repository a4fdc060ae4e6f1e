import random
from types import SimpleNamespace

import pytest

from core import audit
from core.games.records import verify
from core.games.registry import position_of
from core.matches.records import record_of
from tests.core import factories
from tests.faults.tables import fresh, listen, move, show, start, tick

pytestmark = pytest.mark.django_db


def test_a_third_time_out_puts_the_player_out_when_that_round_ends(monkeypatch):
    secrets = SimpleNamespace(token_bytes=random.Random(1).randbytes)
    monkeypatch.setattr("core.matches.opening.secrets", secrets)
    ended_the_round = set()
    for idle in range(8):
        match = start()
        seat = match.seated[idle % 4]
        seat.timeouts = 2
        seat.save()
        while match.is_open and match.turn_seat != seat.number:
            move(match)
            match = show(match)
        last_round = position_of(match).round
        listen(seconds=31)
        tick()
        match = show(match)
        ended_the_round.add(position_of(match).round > last_round)
        while match.is_open and position_of(match).round <= last_round + 1:
            move(match)
            match = show(match)

        made = match.moves.filter(seat=seat.number).order_by("number")
        assert list(made.values_list("move", "by", "round")) == [
            ("leave", "clock", last_round),
            ("throw", "clock", last_round),
        ]
        assert seat.number in position_of(match).gone
        if match.is_open:
            factories.cancel(match.pk)
        verify(record_of(fresh(match)))
    assert ended_the_round == {True, False}
    assert not list(audit.findings())

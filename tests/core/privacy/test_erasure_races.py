import threading
from concurrent.futures import ThreadPoolExecutor, wait
from unittest.mock import patch

import pytest
from django.db import connection

from core.matches import lobby
from core.models import Player, Seat
from core.people import players
from core.privacy import erasure
from core.refusals import Refused, Why
from tests.core.factories import played, player

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.postgresql]


def apart(action, *arguments):
    try:
        return action(*arguments)
    finally:
        connection.close()


def test_a_request_during_a_join_waits_for_the_new_seat():
    match, late = played(turns=0), player(2)
    seated, go_on, add_seat = threading.Event(), threading.Event(), lobby.add_seat

    def add_seat_and_pause(*arguments, **named):
        seat = add_seat(*arguments, **named)
        seated.set()
        go_on.wait(30)
        return seat

    with patch.object(lobby, "add_seat", add_seat_and_pause), ThreadPoolExecutor(2) as pool:
        joining = pool.submit(apart, lobby.join, match.pk, late, "luck")
        assert seated.wait(30)
        asking = pool.submit(apart, erasure.request, late)
        # With no lock in its way, the request would be through well within this.
        wait([asking], timeout=0.5)
        go_on.set()

    assert joining.result() and asking.result() is False
    assert Seat.objects.get(player=late).player.name == "Tiger"


def test_a_join_that_was_read_before_the_forgetting_gets_no_seat_and_restores_no_name():
    match, late = played(turns=0), player(2)
    assert erasure.request(Player.objects.get(pk=late.pk))

    players.keep_current(late, "Tiger Lily", "en")
    with pytest.raises(Refused) as refusal:
        lobby.join(match.pk, late, "luck")

    assert refusal.value.why == Why.JUST_FORGOTTEN
    assert Player.objects.get(pk=late.pk).name == ""

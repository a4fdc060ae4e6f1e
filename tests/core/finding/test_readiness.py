import pytest

from core import restored_matches
from core.finding import offers, readiness
from core.matches import direct_duels
from core.models import Match, Status
from core.privacy import erasure
from core.refusals import Why
from tests.core.factories import player
from tests.core.finding.test_search import FULL, wait, why

pytestmark = [pytest.mark.django_db, pytest.mark.postgresql]


@pytest.fixture
def waiting():
    token = offers.invite(player(0), "inviter", FULL).offer.token
    wait(minutes=3)
    return offers.accept(token, player(1), "friend")


def test_only_the_one_who_is_asked_can_start_it(waiting):
    assert why(offers.ready, waiting.pk, player(2), "3") == Why.NOT_SEATED
    assert readiness.awaited(offers.ready(waiting.pk, player(1), "again")) == player(0)
    assert offers.ready(waiting.pk, player(0), "late").salt == "inviter\nagain"
    assert why(offers.ready, waiting.pk, player(0), "twice") == Why.ALREADY_STARTED


def test_no_one_is_ready_for_an_invitation_that_is_not_accepted():
    lobby = offers.invite(player(0), "1", FULL)
    assert why(offers.ready, lobby.pk, player(0), "2") == Why.OFFER_GONE


@pytest.mark.parametrize(("busy", "told"), [(0, Why.IN_A_FAST_DUEL), (1, Why.OPPONENT_UNAVAILABLE)])
def test_waiting_keeps_no_one_from_another_duel(waiting, busy, told):
    direct_duels.start_duel(player(busy), player(2), FULL)
    assert why(offers.ready, waiting.pk, player(0), "3") == told


def test_a_friend_who_waits_can_be_forgotten(waiting):
    assert erasure.request(player(1))
    assert Match.objects.get().status == Status.CLOSED


def test_a_restore_takes_the_friends_luck_afresh(waiting):
    restored_matches.take_stakes_off()
    assert readiness.awaited(offers.ready(waiting.pk, player(0), "2")) == player(1)
    assert offers.ready(waiting.pk, player(1), "new").salt == "inviter\nnew"

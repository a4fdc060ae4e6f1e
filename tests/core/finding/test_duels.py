import random

import pytest

from core import audit
from core.demo import play
from core.games.policy import Terms
from core.ledger import stats
from core.matches import lobby, records
from core.matches.direct_duels import start_duel
from core.models import Decision, GameName, Notice, NoticeKind, Sanction, Status, Transfer
from core.moderation import decisions, sanctions
from core.people.players import meet_player
from core.privacy import erasure
from core.refusals import Refused, Why
from tests.core import factories
from tests.core.factories import player

pytestmark = pytest.mark.django_db
QUICK = Terms(GameName.DRAGON, quick=True)


def won_by(seat, group=None):
    match = play.play_on(start_duel(player(0), player(1), QUICK, group), random.Random(1), 10)
    return lobby.leave(match.pk, player(1 - seat).telegram_id)


@pytest.mark.parametrize("winner", [0, 1])
def test_a_direct_duel_is_rated_and_counted_but_moves_no_points(winner):
    match = won_by(winner)
    assert player(winner).rating > 1000 > player(1 - winner).rating
    assert not Transfer.objects.exists()
    assert stats.record_of(player(winner), None)[match.game] == stats.Tally(1, 1, 0)
    assert stats.record_of(player(1 - winner), None)[match.game] == stats.Tally(1, 0, 0)
    assert list(audit.findings()) == []
    assert records.fault_in(match) is None


def test_its_record_and_replay_page_show_only_first_names(client):
    ada, bo = meet_player(1, "Ada Lovelace", "en"), meet_player(2, "Bo Diddley", "en")
    match = play.play_on(start_duel(ada, bo, QUICK), random.Random(1), 4)
    match = lobby.leave(match.pk, bo.telegram_id)
    assert [seat["name"] for seat in records.record_of(match)["seats"]] == ["Ada", "Bo"]
    page = client.get(f"/replay/{match.slug}/").text
    assert "Ada" in page
    assert "not for points" in page
    assert "Lovelace" not in page
    assert "Diddley" not in page


def test_only_moderators_of_all_groups_decide_a_case_and_a_void_takes_the_rating_back():
    case = factories.raised(won_by(0), seat=1)
    local = factories.moderator("local", [factories.group()])
    with pytest.raises(Refused):
        decisions.decide(local, case.pk, Decision.VOID, "Unfair.")
    decisions.decide(factories.moderator(), case.pk, Decision.VOID, "Unfair.")
    assert (player(0).rating, player(1).rating) == (1000, 1000)
    assert list(audit.findings()) == []


def test_a_groups_direct_duels_take_none_of_its_tables():
    den = factories.group()
    for number in range(1, 5):
        pair = meet_player(number, "Ada", "en"), meet_player(10 + number, "Bo", "en")
        assert start_duel(*pair, QUICK, den).group == den
    assert factories.played(GameName.DRAGON, turns=0).status == Status.LIVE


def test_a_ban_in_its_group_refuses_it_there_only():
    den = factories.group()
    ban = sanctions.Penalty(Sanction.Kind.BAN, player(1), den)
    sanctions.impose(factories.admin(), ban, "Rude.")
    with pytest.raises(Refused) as refused:
        start_duel(player(0), player(1), QUICK, den)
    assert refused.value.why == Why.BANNED
    assert start_duel(player(0), player(1), QUICK).status == Status.LIVE


def test_someone_who_has_been_forgotten_is_not_seated():
    gone = player(1)
    erasure.request(gone)
    with pytest.raises(Refused) as refused:
        start_duel(player(0), gone, QUICK)
    assert refused.value.why == Why.JUST_FORGOTTEN


def test_the_call_to_a_slow_turn_goes_to_private_chat():
    start_duel(player(0), player(1), Terms(GameName.DRAGON, clock=3600), factories.group())
    assert Notice.objects.get(kind=NoticeKind.TURN).group is None

from datetime import timedelta

import pytest
from django.db.models import F

from core.games import policy as policies_terms
from core.matches import lobby, opening, stakes
from core.matches.permissions import Asker
from core.models import GameName, Match, Sanction, Status
from core.moderation import group_admin, sanctions
from core.people import bans
from core.refusals import Refused, Why
from tests.core.factories import group, moderator, played, player
from tests.faults.tables import fresh, show

pytestmark = pytest.mark.django_db
FOX, CRANE, TIGER = 70_001, 70_002, 70_003


def opened(game=GameName.CHINCHIRORIN, where=1, others=(1,), **terms):
    match = show(
        opening.open_table(group(where), player(0), "1", policies_terms.Terms(game, **terms))
    )
    for other in others:
        lobby.join(match.pk, player(other), "2")
    return fresh(match)


def why(action, *args):
    with pytest.raises(Refused) as refused:
        action(*args)
    return refused.value.why


def let_pass(span):
    Match.objects.update(
        stakes_changed_at=F("stakes_changed_at") - span, unshown_since=F("unshown_since") - span
    )


@pytest.mark.parametrize(
    ("computer", "change"), [("dice", lobby.remove_computer), ("", lobby.add_computer)]
)
def test_the_time_to_leave_runs_from_when_changed_stakes_are_shown(computer, change):
    match = opened(computer=computer)
    change(match.pk, FOX)
    let_pass(timedelta(minutes=1))
    assert why(lobby.go, match.pk, FOX) == Why.STAKES_JUST_CHANGED
    show(match)
    assert why(lobby.go, match.pk, FOX) == Why.STAKES_JUST_CHANGED
    let_pass(stakes.TIME_TO_LEAVE)
    assert lobby.go(match.pk, FOX).status == Status.LIVE


def ban(number, where):
    penalty = sanctions.Penalty(Sanction.Kind.BAN, player(number), where)
    sanctions.impose(moderator(f"heron{Sanction.objects.count()}"), penalty, "Abuse")


def test_a_ban_unseats_at_once_in_the_groups_that_it_covers():
    here, there = opened(), opened(where=2)
    challenge = opened(GameName.DRAGON, others=(), challenged=player(1))
    ban(1, group())
    assert [len(fresh(match).seated) for match in (here, there)] == [1, 2]
    assert fresh(challenge).status == Status.CLOSED

    ban(0, None)
    assert fresh(here).status == Status.CLOSED and fresh(there).opener == player(1)


def test_someone_whose_ban_came_as_they_sat_down_is_not_dealt_in():
    match = opened(others=(1, 2))
    Sanction.objects.create(
        kind="ban", player=player(1), fingerprint=bans.fingerprint(CRANE), author=moderator()
    )
    lobby.go(match.pk, FOX)
    assert [seat.player for seat in fresh(match).seated] == [player(0), player(2)]


def test_a_player_may_cancel_only_once_all_the_others_are_computers():
    match = opened(computer="dice", computers=3)
    lobby.go(match.pk, FOX)
    assert why(group_admin.cancel, match.pk, Asker(CRANE, False)) == Why.ADMINS_ONLY
    lobby.leave(match.pk, FOX)
    assert why(group_admin.cancel, match.pk, Asker(TIGER, False)) == Why.ADMINS_ONLY
    assert group_admin.cancel(match.pk, Asker(CRANE, False)).reason == "cancelled"


def test_an_anonymous_admin_stops_nothing_that_is_running():
    match = played(GameName.DRAGON, turns=0)
    assert why(group_admin.cancel, match.pk, Asker(None, True)) == Why.ANONYMOUS
    assert why(group_admin.remove, match.pk, CRANE, None, True) == Why.ANONYMOUS

"""With ALLOWED_GROUPS set, who may play outside groups."""

import pytest

from core.finding import offers, search
from core.games.policy import Terms
from core.matches import lobby
from core.models import GameName, SeenMember, Status
from core.people import members
from core.refusals import Refused, Why
from tests.bot.updates import send
from tests.core.factories import group, played, player

pytestmark = pytest.mark.django_db
SLOW = Terms(GameName.DRAGON, clock=3600)


@pytest.fixture(autouse=True)
def listed(settings):
    settings.ALLOWED_GROUPS = frozenset({-1})


def may_search(person):
    try:
        lobby.leave(search.find(person, "1", SLOW).pk, person.telegram_id)
    except Refused as refusal:
        assert refusal.why == Why.PLAYER_NOT_ALLOWED
        return False
    return True


def test_a_command_in_a_listed_group_is_enough_even_with_no_username():
    fox = player(0)
    for elsewhere in (fox.telegram_id, -2):
        send(fox, elsewhere, "/help")
        assert not may_search(fox)
    send(fox, -1, "/help")
    send(fox, fox.telegram_id, "/help")
    assert may_search(fox)
    assert members.bearer_of(group(), "") is None
    members.note_departure(group(), fox.telegram_id)
    assert not may_search(fox)


def test_someone_who_has_played_there_needs_no_command_until_they_are_thrown_out():
    played()
    assert not SeenMember.objects.exists()
    assert may_search(player(0))
    members.note_expulsion(group(), player(0).telegram_id)
    send(player(0), -1, data="top")
    assert not may_search(player(0))


def test_a_members_friend_may_play_but_cannot_bring_others_in():
    member, friend, stranger = player(0), player(1), player(2)
    send(member, -1, "/help")
    token = offers.invite(member, "1", SLOW).offer.token
    assert not may_search(friend)
    assert offers.accept(token, friend, "2").status == Status.LIVE
    assert may_search(friend)
    with pytest.raises(Refused, match=Why.PLAYER_NOT_ALLOWED):
        offers.accept(offers.invite(friend, "1", SLOW).offer.token, stranger, "2")

import pytest

from core.matches.permissions import Asker
from core.models import GameName, Status
from core.moderation import group_admin
from core.people.bans import is_kept_out
from core.privacy import erasure
from tests.core.factories import group, played, player

pytestmark = pytest.mark.django_db
ADMIN = Asker(70_001, True)


def test_barring_an_opponent_wins_no_duel():
    match = played(GameName.DRAGON, turns=2)
    assert match.seat_of(ADMIN.telegram_id)
    group_admin.bar(group(), player(1), ADMIN)
    match.refresh_from_db()
    assert match.status == Status.LIVE
    assert not match.seats.filter(left=True).exists()


def test_a_bar_holds_in_its_group_alone_and_outlasts_being_forgotten():
    before = player(1)
    group_admin.bar(group(), before, ADMIN)
    assert erasure.request(before)
    after = player(1)
    assert after != before
    assert is_kept_out(after.telegram_id, group())
    assert not is_kept_out(after.telegram_id, group(2))
    assert group_admin.unbar(group(), after, ADMIN)
    assert not is_kept_out(after.telegram_id, group())
    assert not group_admin.unbar(group(), after, ADMIN)

"""Staff may name a player in the reason for anything that touches them."""

import pytest

from core.accounts import groups
from core.competitions import seasons
from core.competitions.tournaments import organising
from core.models import AuditEntry, GameName
from core.moderation import interventions
from core.privacy import erasure
from tests.core.competitions.tournaments import factories as tournaments
from tests.core.factories import admin, group, played, player

pytestmark = pytest.mark.django_db

WHY = "Fox asked"


def test_a_forgotten_name_leaves_the_reasons_for_their_matches_groups_and_competitions():
    otter, fox, den = admin(), player(0), group()
    interventions.cancel_match(otter, played(turns=0), WHY)
    cup = tournaments.opened(0)
    tournaments.join(cup, fox)
    organising.cancel_as_staff(otter, cup, WHY)
    season = seasons.start(den, seasons.draft(den, "Winter", [GameName.DRAGON], None, None).pk)
    seasons.cancel_as_staff(otter, season, WHY)
    groups.configure_as_staff(otter, den, WHY, only_admins_open=True)
    groups.configure_as_staff(otter, group(2), "Another Fox asked", only_admins_open=True)

    assert erasure.request(fox)

    reasons = AuditEntry.objects.exclude(reason="").order_by("pk").values_list("reason", flat=True)
    assert list(reasons) == [*["… asked"] * 4, "Another Fox asked"]

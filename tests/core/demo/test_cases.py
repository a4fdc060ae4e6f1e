from datetime import timedelta
from io import StringIO

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.db.models import F
from django.utils import timezone

from core.matches import records
from core.models import (
    Case,
    Decision,
    GameName,
    Match,
    Move,
    Notice,
    Outage,
    Player,
    Status,
    Tournament,
    Transfer,
)
from tests.core.factories import admin, player

pytestmark = pytest.mark.django_db


def test_the_demo_plays_weeks_of_honest_matches_and_every_case_page_opens(settings, client):
    settings.PRACTICE = True
    call_command("demo", stdout=StringIO())
    now = timezone.now()

    finished = Match.objects.filter(status=Status.FINISHED)
    assert set(finished.values_list("game", flat=True)) == set(GameName.values)
    assert [records.fault_in(match) for match in finished] == [None] * len(finished)
    assert Tournament.objects.get().champion
    assert finished.earliest("opened_at").opened_at < now - timedelta(weeks=3)
    assert not Move.objects.filter(made_at__gt=F("match__ended_at")).exists()
    assert not Move.objects.filter(made_at__gt=now).exists()
    booked = Transfer.objects.filter(reverses=None)
    assert not booked.filter(created_at__gt=F("match__changed_at")).exists()
    assert Match.objects.filter(status=Status.LIVE).count() == 3
    assert set(Case.objects.values_list("decision", flat=True)) == {"", *Decision.values}
    assert not Notice.objects.exists()
    assert not User.objects.filter(is_active=True).exists()

    outage, lost_tap = Outage.objects.get(), Case.objects.get(complaint="tap")
    late = lost_tap.match.moves.get(number=lost_tap.match.refused_taps.get().after_move)
    assert late.round == lost_tap.moment
    assert late.deadline == outage.ended_at + timedelta(seconds=lost_tap.match.clock)
    assert lost_tap.match.started_at < outage.started_at
    assert lost_tap.match.moves.filter(made_at__gt=outage.started_at).earliest("number") == late
    assert not Move.objects.filter(made_at__range=(outage.started_at, outage.ended_at)).exists()

    client.force_login(admin())
    for case in Case.objects.all():
        assert client.get(f"/admin/core/case/{case.pk}/change/").status_code == 200


@pytest.mark.parametrize(("practice", "words"), [(True, "not empty"), (False, "practice database")])
def test_the_demo_leaves_a_used_or_real_database_alone(settings, practice, words):
    settings.PRACTICE = practice
    player(0)
    with pytest.raises(CommandError, match=words):
        call_command("demo")
    assert (Player.objects.count(), Match.objects.count()) == (1, 0)

from io import StringIO

import pytest
from django.core.management import call_command

from core.models import Tournament
from tests.core.competitions.tournaments.factories import end, live, person, play_out, started


@pytest.mark.django_db(transaction=True)
def test_a_tournament_goes_on_from_a_backup(tmp_path):
    end(live(started(3))[2, 3], 3)
    path = str(tmp_path / "backup.gz")
    call_command("backup", path, stderr=StringIO())
    call_command("flush", interactive=False)
    call_command("restore", path, stdout=StringIO(), stderr=StringIO())
    assert play_out(Tournament.objects.get(), max).champion == person(3)

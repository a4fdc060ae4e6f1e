from io import StringIO

import pytest
from django.core.management import call_command

from core import audit
from core.games.protocol import CANCELLED
from tests.core.competitions.tournaments.factories import end, live, person, play_out, started, work

pytestmark = pytest.mark.postgresql


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("moving", [False, True])
def test_a_tournament_goes_on_from_a_backup_and_its_live_duels_start_anew(tmp_path, moving):
    tournament = started(4)
    end(live(tournament)[2, 3], 3)
    duel = live(tournament)[1, 4]
    path = str(tmp_path / "backup.gz")
    call_command("backup", path, stderr=StringIO())
    call_command("flush", interactive=False)
    call_command("restore", path, moving=moving, stdout=StringIO())

    [(seeds, now)] = live(work(tournament)).items()
    duel.refresh_from_db()
    assert seeds == (1, 4) and not now.friendly and audit.faults_in_match(duel) == []
    assert (now.secret == duel.secret, duel.reason) == (moving, "" if moving else CANCELLED)
    assert play_out(tournament, min).champion == person(1)
    assert tournament.pairings.get(round=2).seeds == [1, 3]

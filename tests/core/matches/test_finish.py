import pytest
from django.utils import timezone

from core.games import policy
from core.games.protocol import By
from core.games.registry import view_of
from core.matches import deadlines, lobby, opening
from core.matches.moves import play
from core.models import GameName, Match, Transfer
from core.models.locks import locked_match
from core.people import groups, players
from tests.core import factories


@pytest.mark.django_db
def test_a_match_whose_saved_state_is_broken_can_still_be_cancelled():
    group = groups.meet_group(-1, "Friends", False, "en")
    fox, crane = (players.meet_player(n, name, "en") for n, name in ((1, "Fox"), (2, "Crane")))
    match = opening.open_table(group, fox, "1", policy.Terms(GameName.CHINCHIRORIN))
    deadlines.shown(match)
    lobby.join(match.pk, crane, "2")
    lobby.go(match.pk, fox.telegram_id)
    while not Transfer.objects.exists():
        with locked_match(match.pk) as match:
            play(match, match.seated[match.turn_seat], "throw", By.PLAYER)
    points = list(view_of(match).points)
    Match.objects.update(state={}, set_aside_at=timezone.now())

    assert [seat.points for seat in factories.cancel(match.pk).seated] == points != [0, 0]

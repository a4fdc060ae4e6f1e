from datetime import timedelta

import pytest
from django.utils import timezone

from bot.features.lobby.screens import lobby_screen
from bot.ui.scene import Scene
from core.games.policy import Terms
from core.matches import lobby, opening, timeouts
from core.models import GameName, Match, Status
from core.refusals import Refused, Why
from tests.core.factories import group, player

pytestmark = pytest.mark.django_db
HOUR = 3600


def opened(clock, by=0, game=GameName.DRAGON, where=1):
    match = opening.open_table(group(where), player(by), "1", Terms(game, clock=clock))
    Match.objects.filter(pk=match.pk).update(unshown_since=None)
    return match


def refusal(act, *args, **more):
    with pytest.raises(Refused) as refused:
        act(*args, **more)
    return refused.value.why


@pytest.mark.parametrize(
    ("clock", "life", "said"),
    [(90, 600, "10 min"), (12 * HOUR, 12 * HOUR, "12 h"), (72 * HOUR, 24 * HOUR, "1 day")],
)
def test_a_lobby_lives_as_long_as_its_clock_up_to_a_day(monkeypatch, clock, life, said):
    match, start = opened(clock), timezone.now()
    for late, status in ((-life + 1, Status.LOBBY), (-30, Status.LOBBY), (1, Status.CLOSED)):
        monkeypatch.setattr(timezone, "now", lambda s=life + late: start + timedelta(seconds=s))
        timeouts.advance(match.pk, match.version)
        assert Match.objects.get().status == status
    assert f"expired after {said}" in lobby_screen(Scene(Match.objects.get(), "bot")).text


def test_ten_slow_duels_fit_beside_one_fast_one():
    slow = [opened(600) for _ in range(10)]
    opened(599)
    assert refusal(opened, 90) == Why.IN_A_FAST_DUEL
    assert refusal(opened, HOUR) == Why.TOO_MANY_SLOW_DUELS
    others = opened(HOUR, by=1)
    assert refusal(lobby.join, others.pk, player(0), "2") == Why.TOO_MANY_SLOW_DUELS
    lobby.leave(slow[0].pk, player(0).telegram_id)
    assert lobby.join(others.pk, player(0), "2").status == Status.LIVE


def test_a_player_still_sits_at_one_dice_table_however_slow():
    opened(HOUR, game=GameName.CHINCHIRORIN)
    assert refusal(opened, HOUR, game=GameName.CHINCHIRORIN) == Why.SEATED_ELSEWHERE

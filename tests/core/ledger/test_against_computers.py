import random

import pytest

from bot.features.standings.screens import stats_screen
from core.demo import play
from core.games.policy import Terms
from core.games.registry import policy_of
from core.ledger import stats
from core.matches import lobby
from core.models import GameName
from tests.core import factories
from tests.core.factories import group, player

pytestmark = [pytest.mark.django_db, pytest.mark.postgresql]
GAME = GameName.DRAGON


def begun(level, turns):
    match = play.start(group(), [player(0)], Terms(GAME, quick=True, computer=level))
    return play.play_on(match, random.Random(1), turns)


def test_results_against_the_computer_are_counted_by_level():
    for level, turns in (("hard", 6), ("easy", 6), ("easy", 6), ("normal", 0)):
        lobby.leave(begun(level, turns).pk, player(0).telegram_id)
    factories.cancel(begun("easy", 6).pk)
    scores = stats.against_computers(player(0), None, policy_of(GAME))
    assert list(scores.items()) == [("easy", (0, 0, 2)), ("hard", (0, 0, 1))]
    assert stats.against_computers(player(1), None, policy_of(GAME)) == {}
    assert stats.against_computers(player(0), group(2), policy_of(GAME)) == {}
    screen = stats_screen(player(0), stats.record_of(player(0), None), computers={GAME: scores})
    assert "Computer (easy): won 0 · drawn 0 · lost 2" in screen.text

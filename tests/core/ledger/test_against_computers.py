import random

import pytest

from bot.features.standings.screens import stats_screen
from core.demo import play
from core.games.policy import Terms
from core.games.protocol import By
from core.games.registry import policy_of
from core.ledger import stats
from core.matches import lobby, moves
from core.models import GameName, Match
from core.models.locks import locked_match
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


def test_a_level_is_beaten_only_without_hints_and_take_backs():
    def win(level, **help_had):
        match = begun(level, 2)
        Match.objects.filter(pk=match.pk).update(**help_had)
        with locked_match(match.pk) as match:
            moves.quit_match(match, match.seated[1], By.COMPUTER)
        return stats.progress(player(0), policy_of(GAME))

    lobby.leave(begun("easy", 2).pk, player(0).telegram_id)
    assert win("easy", hinted=True) == win("easy", take_backs=1) == ([], "easy")
    assert win("normal", hinted=False) == (["normal"], "hard")
    last = policy_of(GAME).levels[-1]
    assert win(last, hinted=False) == (["normal", last], None)
    assert stats.against_computers(player(0), None, policy_of(GAME))["easy"] == (2, 0, 1)
    assert stats.progress(player(1), policy_of(GAME)) == ([], "easy")

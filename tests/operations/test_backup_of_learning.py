"""What players learn Dragon by outlasts a backup and a restore."""

import random
from io import StringIO

import pytest
from django.core.management import call_command

from bot.games.registry import puzzles
from core.games.dragon.puzzles import shipped
from core.matches import aids
from core.models import Group, GroupPuzzle, Match, Move, PuzzleAttempt, Review
from core.models.locks import locked_match
from core.moderation import group_settings
from core.puzzles import attempts
from core.reviews import asking
from tests.core.factories import group, player
from tests.core.matches.test_aids import begun, step
from tests.core.reviews.duels import hasty_reviews, make_waiting  # noqa: F401
from tests.core.reviews.test_reviews import finished

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.postgresql]


def stored():
    return [
        list(Match.objects.order_by("pk").values("hinted", "take_backs", "undoable")),
        list(Group.objects.order_by("pk").values("daily_puzzle")),
        *(
            list(each.objects.order_by("pk").values())
            for each in (PuzzleAttempt, Review, GroupPuzzle, Move)
        ),
    ]


@pytest.mark.usefixtures("hasty_reviews")
def test_puzzles_reviews_and_take_backs_are_restored(tmp_path):
    attempt = attempts.daily(puzzles(), player(0))
    attempts.move(puzzles(), player(0), attempt.pk, 0, shipped()[attempt.puzzle].solutions[0])
    group_settings.configure(group(), daily_puzzle=True)
    asking.ask(finished(), player(0))
    make_waiting()
    with locked_match(begun(quick=True).pk) as match:
        seat, rng = match.seated[0], random.Random(1)
        aids.ask_hint(match, seat)
        while not (match.take_backs and match.undoable):
            if aids.can_take_back(match, seat):
                aids.take_back(match, seat, match.decision)
            step(match, rng)
    before, path = stored(), str(tmp_path / "backup.gz")
    assert all(before) and Review.objects.get().content and before[0][-1]["undoable"]

    call_command("backup", path, stderr=StringIO())
    call_command("flush", interactive=False)
    call_command("restore", path, moving=True, stdout=StringIO())
    assert stored() == before

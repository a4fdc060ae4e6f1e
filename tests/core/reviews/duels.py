"""A recorded duel as a finished match, and its review."""

from functools import partial
from pathlib import Path
from unittest.mock import patch

import pytest

from core import tasks
from core.games.dragon.review import review
from core.games.protocol import By
from core.games.records import read_file
from core.games.registry import chance_of, engine_of, set_position
from core.matches.moves import play
from core.models.locks import locked_match
from core.reviews import making

RECORD = read_file(Path(__file__).parents[2] / "data/records/ruleset-2/quick.json")


@pytest.fixture
def hasty_reviews():
    with patch("core.games.dragon.reviewer.review", partial(review, positions=100)):
        yield


def play_record(match, record=RECORD):
    """Gives a duel that has just begun the record's chance, and makes the record's moves."""
    with locked_match(match.pk) as match:
        match.rules, match.secret = record["rules"], record["secret"]
        match.commitment = record["commitment"]
        for seat, recorded in zip(match.seated, record["seats"], strict=True):
            seat.luck = recorded["luck"]
            seat.save()
        match.salt = "\n".join(seat.luck for seat in match.seated)
        set_position(match, engine_of(match).start(match.rules, 2, chance_of(match)))
        # Its own first draw, which is forced.
        match.moves.all().delete()
        match.move_count = 0
        match.save()
        while match.is_open:
            move = record["moves"][match.move_count]
            play(match, match.seated[move["seat"]], move["move"], By.PLAYER)
    return match


def make_waiting():
    while due := making.lease_due():
        tasks.review(*due)

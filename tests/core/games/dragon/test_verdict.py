from dataclasses import replace
from types import SimpleNamespace

import pytest

from core.games.dragon.rules.elements import ELEMENTS
from core.games.dragon.rules.settings import CLASSIC_FULL, STANDARD_FULL
from core.games.dragon.verdict import verdict
from core.games.protocol import Outcome
from tests.core.games.dragon.boards import duel

FRIENDLY = SimpleNamespace(
    hinted=False, take_backs=0, seated=[], venue=SimpleNamespace(for_points=False)
)
OVER = "The last round is over. "


def told(reason, winner, picture, seals=(0, 0), settings=STANDARD_FULL):
    """An is seat 0, and plays North."""
    held = tuple(frozenset(ELEMENTS[:count]) for count in seals)
    state = duel(picture, settings=settings, seals=held, south=1)
    view = replace(state, outcome=Outcome(reason, winner)).view(None)
    return verdict(FRIENDLY, view, ["An", "Bo"])


@pytest.mark.parametrize(
    ("reason", "winner", "seals", "words"),
    [
        ("five_towers", 1, (5, 2), "Bo wins with all five seals, against 2."),
        ("towers", 1, (3, 1), OVER + "Bo wins on seals, 3 to 1."),
        (
            "levels",
            0,
            (2, 2),
            OVER + "Seals are even, at 2 each. An wins on the dragons' total levels, 4 to 3.",
        ),
        ("forfeit", 0, (0, 4), "An wins: Bo timed out three times in a row."),
    ],
)
def test_a_result_has_its_cause_and_the_winners_number_first(reason, winner, seals, words):
    assert told(reason, winner, "2 WO3 fi4", seals) == words


def test_a_draw_gives_both_counts():
    assert told("draw", None, "2 WO3 fi3", (1, 1)).endswith(
        "at 1 each. So are the dragons' total levels, at 3 each: a draw."
    )


def test_a_classic_duel_has_no_seals():
    words = told("towers", 1, "5 WO3", settings=CLASSIC_FULL)
    assert words.endswith("no dragon, so the match ends here. Bo wins on towers held, 1 to 0.")

"""What the page is told of a tapped dragon."""

from random import Random

import pytest

from bot.games.dragon.live.threat import threat
from core.games.dragon.game import DRAGON
from core.games.dragon.rules.combat import blow
from core.games.dragon.rules.moves import marches
from core.games.dragon.rules.settings import CLASSIC_QUICK, STANDARD_QUICK
from tests.core.games.test_playouts import play_out

ASKED = {
    "square": "b7",
    "arena": {
        "b7": [1, "wood", 3],
        "b6": [0, "metal", 2],
        "b8": [1, "water", 1],
        "a7": [0, "wood", 5],
        "e2": [0, "earth", 1],
        "a1": [0, "metal", 1],
    },
    "on_turn": False,
    "has_seals": True,
    "growth_cap": 5,
}


def test_a_dragon_about_to_be_reborn_is_shown_as_it_will_strike():
    answer = threat(ASKED)
    assert answer["dragon"] == {"element": "fire", "level": 2}
    assert answer["reach"] == ["a7", "b6", "c6", "c7", "c8", "d7"]
    assert answer["blows"] == {"b6": (2, 0), "a7": None, "e2": (2, 3), "a1": None}
    assert threat(ASKED | {"on_turn": True})["dragon"] == {"element": "wood", "level": 3}
    assert threat(ASKED | {"has_seals": False})["blows"]["a1"] == (2, 0)


@pytest.mark.parametrize("settings", [STANDARD_QUICK, CLASSIC_QUICK])
def test_what_is_foretold_is_what_the_next_turn_allows(settings):
    match, checked = play_out(DRAGON, settings.to_json(), Random(3)), 0
    for before, move, after in zip(match.states, match.moves, match.states[1:], strict=False):
        if after.mover is before.mover or "x" in move.move:
            continue
        # As the turn ended, before the next side's upkeep.
        arena = after.arena | {at: d for at, d in before.arena.items() if d.side is after.mover}
        written = {at: [int(d.side), d.element.value, d.level] for at, d in arena.items()}
        for square in (at for at, dragon in arena.items() if dragon.side is after.mover):
            asked = {"square": square, "arena": written, "has_seals": after.rules.has_seals}
            answer, legal = threat(ASKED | asked), marches(after.arena, square, after.rules)
            blows = {at: answer["blows"][at] for at in answer["reach"] if at in after.arena}
            assert set(answer["reach"]) - blows.keys() == {m.end for m in legal if not m.attack}
            assert {at: struck for at, struck in blows.items() if struck} == {
                m.end: blow(after.arena[square], after.arena[m.end]) for m in legal if m.attack
            }
            checked += 1
    assert checked > 10


@pytest.mark.parametrize(
    "change",
    [
        {"square": "c3"},
        {"arena": []},
        {"growth_cap": "5"},
        *(
            {"arena": ASKED["arena"] | odd}
            for odd in (
                {"z9": [0, "wood", 1]},
                {"c3": [2, "wood", 1]},
                {"c3": [0, "air", 1]},
                {"c3": [0, "wood", 0]},
                {"c3": [0, "wood", 10**30]},
                {"c3": None},
            )
        ),
    ],
)
def test_a_malformed_question_is_given_an_example(change):
    with pytest.raises(ValueError, match='"square": "c3"'):
        threat(ASKED | change)

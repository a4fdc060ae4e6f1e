import random
from dataclasses import replace

import pytest
from django.utils import translation

from core.games.dragon.computer.analysis import Line
from core.games.dragon.game import DRAGON
from core.games.dragon.review import luck_in_words, move_in_words, reason_for, why
from core.games.dragon.review.deeds import spelt
from core.games.dragon.review.reasons import reason_against
from core.games.dragon.rules.elements import Element
from core.games.dragon.rules.settings import STANDARD_FULL
from core.games.dragon.rules.state import Step
from core.games.records import replay
from tests.core.games.dragon.boards import cards, duel, play
from tests.core.games.records.samples import sample

FOUR = frozenset(Element) - {Element.WATER}
HAND = "fire2 fire2 wood1 water3 water3 water3"


def view(picture="", **position):
    state = duel(picture, settings=STANDARD_FULL, round=31, last_card_round=30, **position)
    return state.view(state.mover)


def cards_view(step, pile=""):
    return view(step=step, hands=(HAND, ""), piles=("", pile), deck="metal1", fresh_discard=True)


@pytest.mark.parametrize(
    ("seen", "line", "said"),
    [
        (view("3 . . FI2"), "c3-c5", "This way, Fire 2 gains the Fire seal."),
        (
            view("7 . . wa2\n 3 . . FI2"),
            "c3-c5",
            "This way, Fire 2 gains the Fire seal. But it lets Water 2 destroy your Fire 2 on c5.",
        ),
        (view("1 . . FI2"), "c1-c3", "This way, Fire 2 gets nearer to the Fire tower."),
        (
            view("1 . . FI2"),
            "c1-c3,pass,c3-c5",
            "This way, Fire 2 gains the Fire seal later on.",
        ),
        # What comes later is a reason only if it needs the move.
        (
            view("3 . . . . EA2\n 1 . . FI2"),
            "c1-c3,pass,e3-e5",
            "This way, Fire 2 gets nearer to the Fire tower.",
        ),
        (
            view("5 . . EA2\n 1 . . FI2"),
            "c1-c3,pass",
            "This way, Fire 2 gets nearer to the Fire tower.",
        ),
        (
            view("5 . . WA2\n 3 . . FI2"),
            "c5-c6,pass,c3-c5",
            "This way, Fire 2 gains the Fire seal later on.",
        ),
        (
            replace(view("9 wa1\n 1 . . . . EA3"), round=42),
            "e1-e4,pass",
            "This way, Earth 3 gets nearer to the Earth tower.",
        ),
        (
            replace(view("9 wa4\n 3 . . . . EA3"), round=42),
            "e3-e5,pass",
            "This way, you win at the count later on.",
        ),
        (
            view("5 . . EA2"),
            "pass,pass",
            "This way, your dragon on c5 grows to Earth 3 later on.",
        ),
        (
            view("4 me1 . . me2\n 3 . . FI2"),
            "c3xd4",
            "This way, Fire 2 destroys Metal 2 on d4.",
        ),
        (
            view("2 . FI2"),
            "b2-b3,pass",
            "This way, your dragon on b3 is reborn as Earth 1 later on.",
        ),
        (
            view("6 . . . . wa2\n 4 . . . . FI2"),
            "e4-e2",
            "This does not let Water 2 destroy your only Fire dragon.",
        ),
        (
            view("6 . . . . . . . . wa1\n 3 . . . . . . . . EA2", seals=(frozenset(), FOUR)),
            "i3-i5",
            "This does not let Water 1 take the fifth seal on i5.",
        ),
        (
            view("6 . . . . . . . . wa1\n 1 . . . . EA3", seals=(frozenset(), FOUR)),
            "e1-e4",
            "Nothing stops it: even this lets Water 1 take the fifth seal on i5.",
        ),
        (
            replace(view("9 wa1\n 1 EA3", seals=(frozenset(), FOUR)), round=42),
            "a1-a2",
            "Nothing stops it: even this lets your rival win at the count.",
        ),
        (cards_view(Step.REFILL, "wood1"), "take wood1", "This way, you make a pair of Wood 1."),
        (
            cards_view(Step.DRAW, "fire2"),
            "claim",
            "This way, you have all three Fire 2 cards, ready to summon.",
        ),
        (
            cards_view(Step.DISCARD),
            "discard wood1",
            "This way, you keep your pairs and give up a single Wood 1.",
        ),
        (
            cards_view(Step.DISCARD),
            "summon water3 i1",
            "This way, Water 3 starts on i1, 4 steps from the Water tower.",
        ),
        (
            replace(cards_view(Step.DISCARD), seals=(frozenset({Element.WATER}), frozenset())),
            "summon water3 i1",
            "This way, you summon Water 3, to fight or be reborn for a new seal.",
        ),
    ],
)
def test_a_hint_says_what_its_move_is_for(seen, line, said):
    assert reason_for(seen, Line(tuple(line.split(",")), 0.5)) == said


@pytest.mark.parametrize(
    ("seen", "played", "better", "said"),
    [
        (
            view("4 . . ea2\n 3 . . FI2"),
            "c3xc4",
            "pass",
            "This lets their Earth 2 feed on your Fire 2 and grow.",
        ),
        (
            cards_view(Step.DISCARD),
            "discard fire2",
            "discard wood1",
            "With the better move, you keep your pair of Fire 2.",
        ),
        (
            cards_view(Step.DISCARD),
            "discard wood1",
            "summon water3 g1",
            "With the better move, Water 3 starts on g1, 6 steps from the Water tower.",
        ),
        (
            replace(cards_view(Step.DISCARD), piles=(cards("fire2"), ())),
            "discard fire2",
            "discard wood1",
            "This lets your rival take both this Fire 2 and one already in your pile.",
        ),
        (
            replace(cards_view(Step.DISCARD), shown=((), cards("wood1"))),
            "discard wood1",
            "discard fire2",
            "This lets your rival have another Wood 1, which you saw them collect.",
        ),
        (
            view("7 . . . . wa4\n 2 . . . . FI3"),
            "e2-e4,pass",
            "e2-e1",
            "This lets Water 4 destroy your only Fire dragon.",
        ),
        # Feeding outweighs a distant gain, but neither one at hand nor a win.
        (
            view("9 . . . . . . . me1\n 4 . . ea2\n 3 . . FI2 . . . . FI3"),
            "c3xc4",
            "h3-h6,pass,h6xh9",
            "This lets their Earth 2 feed on your Fire 2 and grow.",
        ),
        (
            view("4 . . ea2 me1\n 3 . . FI2"),
            "c3xc4",
            "c3xd4",
            "With the better move, Fire 2 destroys their only Metal dragon.",
        ),
        (
            view("4 . . ea2\n 3 . . FI2\n 1 . . . . . . . . WA2", seals=(FOUR, frozenset())),
            "c3xc4",
            "i1-i3,pass,i3-i5",
            "With the better move, Water 2 takes the fifth seal on i5 and wins later on.",
        ),
        # Dragons are named as the board shows them, though they move or are reborn meanwhile.
        (
            view("7 . ea2\n 1 . WA4"),
            "pass",
            "b1-b4,b7-b6,b4xb6",
            "With the better move, Water 4 destroys Earth 2 on b7 later on.",
        ),
        (
            view("7 . wa2\n 6 . . . wa1\n 1 . . . EA3"),
            "pass",
            "d1-d4,pass,d4xd6",
            "With the better move, Earth 3 destroys Water 1 on d6 later on.",
        ),
        (
            view("2 . WO4"),
            "pass",
            "b2-b3,pass,b3-c5",
            "With the better move, Wood 4 gains the Fire seal later on.",
        ),
        # What happens either way is no reason, and nor is a move that the rules refuse.
        (
            view("7 . . fi2\n 3 . . . . EA2"),
            "pass,c7-c5",
            "e3-e5,c7-c5",
            "With the better move, Earth 2 gains the Earth seal.",
        ),
        (
            view("9 . . wa1\n 1 . . FI2"),
            "c1-b2,c9xb2",
            "c1-c3",
            "With the better move, Fire 2 gets nearer to the Fire tower.",
        ),
    ],
)
def test_a_turning_point_says_what_differs(seen, played, better, said):
    reason, _ = reason_against(seen, played.split(","), better.split(","))
    assert why({"reason": reason}) == said


@pytest.mark.parametrize("name", ["ruleset-2/five-towers", "dragon-five-towers"])
def test_any_line_gets_a_sentence_and_a_told_kill_happens_on_the_real_board(name):
    rng, kills = random.Random(1), 0

    def line_from(state):
        moves = []
        while len(moves) < 4 and not state.outcome:
            legal = DRAGON.moves(state)
            moves.append(rng.choice([move for move in legal if "x" in move] or legal))
            state = replace(play(state, moves[-1]), step=Step.ARENA)
        return tuple(moves)

    for frame in list(replay(sample(name)))[:-1:3]:
        state = frame.state
        seen, one, other = state.view(state.mover), line_from(state), line_from(state)
        assert reason_for(seen, Line(one, 0.5)).endswith(".")
        reason, line = reason_against(seen, one, other)
        assert why({"reason": reason}).endswith(".")
        if reason["kind"].startswith("destroys"):
            side = seen.mover if reason["theirs"] else seen.mover.other
            for move in line:
                before, state = state, replace(play(state, move), step=Step.ARENA)
            square = line[-1][3:]
            assert (before.arena[square].side, state.arena[square].side) == (side, side.other)
            shown = [spelt(each) for each in seen.arena.values() if each.side is side]
            assert reason["target"] in shown or line[0].startswith(f"summon {reason['target']}")
            kills += 1
    assert kills


@pytest.mark.parametrize(
    ("language", "said"),
    [
        ("ja", "この手は、水 4があなたの唯一の金の龍を撃破するのを許します。"),
        ("vi", "Nước này để Thủy 4 diệt Rồng Kim duy nhất của bạn."),
    ],
)
def test_a_reason_is_told_in_the_readers_language(language, said):
    reason = {"kind": "destroys_only", "theirs": True, "later": False}
    with translation.override(language):
        assert why({"reason": reason | {"dragon": "water4", "target": "metal12"}}) == said


def test_moves_and_luck_in_words():
    moves = ["c1-c3", "c3xc4", "summon fire2 c1", "pass"]
    assert [*map(move_in_words, moves)] == ["c1 → c3", "c3 × c4", "Summon Fire 2 at c1", "Pass"]
    with translation.override("ja"):
        assert move_in_words("discard earth5") == "土 5を捨てる"
    assert luck_in_words({"cards": ["wood1"], "change": -0.118}) == (
        "Bad luck, not a bad move: for the chance of winning, drawing Wood 1 was "
        "12 points worse than an average draw."
    )

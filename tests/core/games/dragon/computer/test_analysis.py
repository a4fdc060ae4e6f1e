import random
from dataclasses import replace

import pytest

from core.games.dragon.computer import Level, choose
from core.games.dragon.computer.analysis import analyse
from core.games.dragon.computer.cards import next_summon
from core.games.dragon.game import DRAGON
from core.games.dragon.rules.arena import Side
from core.games.dragon.rules.cards import CARDS
from core.games.dragon.rules.state import Step
from tests.core.games.dragon.boards import cards, play
from tests.core.games.dragon.computer.test_plans import lacking, position
from tests.core.games.dragon.computer.test_player import every_ruleset, positions


def line(state, *among):
    return analyse(state.view(state.mover), 3000, among)


@every_ruleset
def test_a_line_can_be_played_on_the_engine(ruleset):
    for state in positions(ruleset, 1)[::3]:
        (first, *rest), chance = line(state)
        assert 0 <= chance <= 1
        state = play(state, first)
        for move in rest:
            state = play(replace(state, step=Step.ARENA), move)


def test_a_forced_win_is_certain_and_a_move_that_throws_it_away_is_lost():
    state = position("6 . . . . . . . . wa1\n3 WO3", lacking("wood"), lacking("water"))
    assert line(state) == (("a3-a5",), 1)
    assert line(state, "a3-a4") == (("a3-a4", "i6-i5"), 0)


def test_the_side_with_more_seals_and_dragons_is_likelier_to_win():
    state = position("9 wo1\n1 WO3 . FI3", ["earth", "metal"])
    assert line(state).chance > 0.7 > 0.3 > line(replace(state, mover=Side.NORTH)).chance


def test_a_move_that_is_not_legal_is_refused():
    with pytest.raises(ValueError, match="a1-a9 is not a legal move"):
        line(position("1 WO1"), "a1-a9")


def test_cards_taken_in_the_open_are_remembered_until_they_are_played():
    hands = ("wood1 " * 2 + "earth1 " * 2 + "metal1 " * 2 + "wood2 wood3", "")
    state = position(hands=hands, piles=("", "wood1 fire2"), deck="water1 " * 20, shown=((), ()))
    state = play(replace(state, step=Step.REFILL), "take fire2", "call wood1")
    assert DRAGON.load(DRAGON.dump(state)).view(Side.NORTH).shown == (cards("wood1 fire2"), ())
    assert play(state, "summon wood1 a1").shown == (cards("fire2"), ())
    assert play(state, "discard fire2").shown == (cards("wood1"), ())


def test_master_heads_off_a_dragon_that_is_about_to_be_summoned():
    """Water 5 would come at i9 and, a turn later, take North's last seal unless it is blocked."""
    table = {"hands": ("", "water5 water5"), "piles": ("", "water5"), "deck": "wood1 " * 30}
    state = position("1 . . . . . . . . EA2", north=lacking("water"), **table)
    known = replace(state, shown=((), cards("water5 water5")))
    assert next_summon(state.view(Side.SOUTH), Side.NORTH) is None
    assert next_summon(known.view(Side.SOUTH), Side.NORTH) == CARDS["water5"]
    assert choose(known.view(Side.SOUTH), Level.MASTER, random.Random(1)) == "i1-i3"
    assert line(known, "pass").chance == 0 < line(state, "pass").chance

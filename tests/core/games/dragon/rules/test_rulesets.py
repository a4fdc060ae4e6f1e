"""Each rule of rule set 2, beside what the classic rules do in the same position."""

import pytest

from core.games.dragon.game import DRAGON
from core.games.dragon.rules.arena import Side
from core.games.dragon.rules.elements import ELEMENTS, Element
from core.games.dragon.rules.ending import cost_of_giving_up
from core.games.dragon.rules.settings import CLASSIC_FULL, STANDARD_FULL, Settings, preset
from core.games.dragon.rules.state import Step
from core.games.protocol import BadSettings
from tests.core.games.dragon.boards import NO_CHANCE, board, duel, play

FOUR_SEALS = (frozenset(ELEMENTS[1:]), frozenset())
PAIR = {"hands": ("fire2 fire2", ""), "step": Step.DRAW}


def both(picture="", **position):
    return [duel(picture, settings=each, **position) for each in (STANDARD_FULL, CLASSIC_FULL)]


def test_a_seal_is_kept_after_the_dragon_leaves():
    start = both("4 WO2 . . . . . . . fi1")
    standard, classic = (play(each, "a4-a5", "pass", "a5-a4") for each in start)
    assert (standard.towers(Side.SOUTH), classic.towers(Side.SOUTH)) == ({Element.WOOD}, set())


def test_only_the_first_capture_of_a_tower_is_told():
    first = DRAGON.play(both("4 WO2")[0], 0, "a4-a5", NO_CHANCE)
    sealed = {"kind": "sealed", "seat": 0, "square": "a5", "element": "wood", "seals": 1}
    assert first.events[1:] == [sealed]
    again = DRAGON.play(play(first.state, "pass", "a5-a4", "pass"), 0, "a4-a5", NO_CHANCE)
    assert again.events[1:] == []


def test_weakening_a_dragon_on_a_tower_captures_nothing():
    assert not play(both("5 ea5\n4 WO2")[0], "a4xa5").towers(Side.SOUTH)


def test_the_fifth_seal_wins_double_at_once():
    end = play(both("4 WO1", seals=FOUR_SEALS)[0], "a4-a5")
    assert (end.outcome.reason, end.points) == ("five_towers", (20, -20))


def test_towers_raise_a_dragon_no_higher_than_the_cap():
    ends = [play(each, *["pass"] * 6) for each in both("5 FI4 . . . . . . . wa1")]
    assert [end.arena["a5"].level for end in ends] == [5, 7]


def test_a_level_1_dragon_is_reborn_and_stays_level_1():
    ends = [play(each, "pass", "pass") for each in both("3 . WO1 . wa1")]
    assert [end.arena for end in ends] == [board("3 . FI1 . wa1"), board("3 . WO1 . wa1")]


def test_a_gate_shelters_only_its_own_side():
    assert ["a8xa9" in DRAGON.moves(each) for each in both("9 wo1\n8 WO3")] == [False, True]
    assert ["a2xa1" in DRAGON.moves(each) for each in both("2 WO3\n1 wo1")] == [True, True]


@pytest.mark.parametrize("pile", [0, 1])
def test_a_pair_calls_its_third_from_either_pile(pile):
    piles = ("", "fire2 wood1") if pile else ("fire2 wood1", "")
    standard, classic = both(piles=piles, deck="wood5", **PAIR)
    assert (DRAGON.moves(standard), DRAGON.moves(classic)) == (["draw", "call fire2"], ["draw"])
    assert standard.view(None).callable == standard.view(Side.NORTH).callable == ()
    played = DRAGON.play(standard, 0, "call fire2", NO_CHANCE)
    assert played.events == [{"kind": "called", "seat": 0, "card": "fire2", "pile": pile}]
    assert "summon fire2 a1" in DRAGON.moves(played.state)


def test_a_card_that_can_be_claimed_is_not_called():
    assert DRAGON.moves(both(piles=("", "fire2"), fresh_discard=True, **PAIR)[0]) == ["claim"]


def test_a_side_with_no_dragon_does_not_bring_the_count_early():
    assert [bool(play(each, "pass").outcome) for each in both("4 WO2")] == [False, True]


@pytest.mark.parametrize("move", ["resign", "forfeit"])
def test_giving_up_in_the_first_round_aborts(move):
    ends = [play(each, "pass", move) for each in both("4 WO2 wo2")]
    assert [(end.outcome.reason, end.points) for end in ends] == [
        ("aborted", (0, 0)),
        (move, (10, -10)),
    ]


def test_giving_up_costs_double_against_four_seals():
    state = both(seals=FOUR_SEALS, round=2)[0]
    assert [cost_of_giving_up(state, side) for side in Side] == [10, 20]


def test_the_rounds_left_are_an_upper_bound_until_the_cards_end():
    assert both(deck="wood1", round=30, last_card_round=30)[0].view(None).rounds_left == 23
    assert both(round=42, last_card_round=30)[0].view(None).rounds_left == 1


@pytest.mark.parametrize("quick", [False, True])
@pytest.mark.parametrize("ruleset", [1, 2])
def test_each_preset_survives_json(ruleset, quick):
    settings = preset(ruleset, quick=quick)
    assert Settings.from_json(settings.to_json()) == settings
    assert (settings.ruleset, settings.is_quick) == (ruleset, quick)


def test_a_classic_match_is_saved_with_no_new_keys():
    saved = DRAGON.dump(duel())
    assert saved["settings"] == {"rate": 10, "top_level": 5, "arena_rounds": 20, "five_towers": 2}
    assert "seals" not in saved


@pytest.mark.parametrize("ruleset", [0, 3, "2", True, None])
def test_an_unknown_rule_set_is_refused(ruleset):
    with pytest.raises(BadSettings, match="ruleset"):
        Settings.from_json(STANDARD_FULL.to_json() | {"ruleset": ruleset})

from collections import Counter

import pytest

from core.games.chance import Chance
from core.games.dragon.game import DRAGON
from core.games.dragon.rules.arena import Side
from core.games.dragon.rules.state import QUICK, Step
from core.games.dragon.rules.turn import begin_turn
from core.games.protocol import BadSettings
from tests.core.games.dragon.boards import board, cards, duel, play

SIX = "metal1 metal2 metal3 metal4 metal5 water1"
SEVEN = f"{SIX} water2"
EIGHT = f"{SEVEN} water3"
NINE = f"{EIGHT} water4"
DECK = "earth1 earth2 earth3 earth4"


def turn(hand, pile="", deck=DECK, picture="", **position):
    """South's turn begins. The pile is North's, and its last card was discarded just now."""
    position = {"fresh_discard": bool(pile)} | position
    return begin_turn(duel(picture, hands=(hand, NINE), piles=("", pile), deck=deck, **position))[0]


def holds(state, hand):
    return sorted(state.hands[Side.SOUTH]) == sorted(cards(hand))


def until_the_turn_ends(state):
    moves = []
    while DRAGON.turn(state).seat == 0:
        moves.append(DRAGON.clock_move(state))
        state = play(state, moves[-1])
    return moves


@pytest.mark.parametrize(
    ("settings", "size"), [(DRAGON.default_settings, 75), (QUICK.to_json(), 45)]
)
def test_the_deck_has_three_of_each_card_and_each_player_is_dealt_nine(settings, size):
    state = DRAGON.start(settings, 2, Chance(b"deal", ""))
    assert [len(hand) for hand in state.hands] == [9, 9]
    copies = Counter(state.deck + state.hands[0] + state.hands[1])
    assert (copies.total(), set(copies.values())) == (size, {3})


def test_chance_picks_south_who_moves_first():
    starts = [DRAGON.start(DRAGON.default_settings, 2, Chance(bytes([n]), "")) for n in range(8)]
    assert {state.south for state in starts} == {0, 1}
    assert all(DRAGON.turn(state).seat == state.south for state in starts)


def test_the_full_and_quick_games_have_their_settings():
    full = {"rate": 10, "top_level": 5, "arena_rounds": 20, "five_towers": 2}
    assert DRAGON.default_settings == full
    assert QUICK.to_json() == full | {"top_level": 3, "arena_rounds": 15}


@pytest.mark.parametrize("wrong", [{"top_level": 1}, {"top_level": 6}, {"arena_rounds": 0}])
def test_settings_that_make_no_game_are_refused(wrong):
    with pytest.raises(BadSettings):
        DRAGON.start(DRAGON.default_settings | wrong, 2, Chance(b"", ""))


def test_a_player_sees_both_piles_but_only_their_own_hand():
    state = duel(hands=("wood1", "fire2 fire3"), piles=("earth1", "earth2"), south=1)
    views = [DRAGON.view(state, seat) for seat in (1, 0, None)]
    assert [view.hand for view in views] == [cards("wood1"), cards("fire2 fire3"), ()]
    assert all(view.piles == state.piles and view.hand_sizes == (1, 2) for view in views)


def test_a_short_hand_first_refills_with_any_cards_of_the_opponents_pile():
    state = turn(SEVEN, pile="wood1 fire1 wood2")
    assert DRAGON.moves(state) == ["take wood1", "take wood2", "take fire1"]
    state = play(state, "take fire1", "take wood1")
    assert holds(state, f"{SEVEN} fire1 wood1")
    assert DRAGON.moves(state) == ["draw", "claim"]


def test_a_refill_takes_the_oldest_copy_so_the_newest_can_still_be_claimed():
    state = play(turn(EIGHT, pile="wood1 fire1 wood1"), "take wood1", "claim")
    assert holds(state, f"{EIGHT} wood1 wood1")
    assert state.piles[Side.NORTH] == cards("fire1")


def test_once_the_last_discard_is_taken_the_card_beneath_cannot_be_claimed():
    assert DRAGON.moves(play(turn(EIGHT, pile="fire1 wood1"), "take wood1")) == ["draw"]


def test_when_the_pile_runs_out_the_deck_refills_the_rest_unasked():
    state = play(turn(SIX, pile="wood1"), "take wood1")
    assert holds(state, f"{SIX} wood1 earth1 earth2")
    assert DRAGON.forced_move(state) == "draw"


def test_with_nothing_left_to_draw_or_claim_the_turn_goes_on_to_the_discard():
    state = turn(SIX, deck="earth1")
    assert holds(state, f"{SIX} earth1")
    assert state.step is Step.DISCARD


@pytest.mark.parametrize(("move", "card"), [("draw", "earth1"), ("claim", "wood1")])
def test_the_draw_is_the_top_of_the_deck_or_the_last_discard(move, card):
    assert holds(play(turn(NINE, pile="fire1 wood1"), move), f"{NINE} {card}")


def test_a_discard_ends_the_card_step_and_is_offered_to_the_opponent():
    state = play(turn(NINE), "draw", "discard metal3")
    assert DRAGON.moves(state) == ["pass"]
    assert play(state, "pass").claimable == cards("metal3")[0]


def test_three_identical_cards_summon_a_dragon_on_a_free_gate_of_ones_own():
    picture = "1  FI1 .   .   .   wa1 .   .   .   ."
    state = play(turn(f"{SIX} wood2 wood2 wood2", picture=picture), "draw")
    summons = [move for move in DRAGON.moves(state) if move.startswith("summon")]
    assert summons == ["summon wood2 c1", "summon wood2 g1", "summon wood2 i1"]
    state = play(state, "summon wood2 g1")
    assert state.arena == board("1  FI1 .   .   .   wa1 .   WO2 .   .")
    assert holds(state, f"{SIX} earth1")


def test_summoning_is_optional():
    state = play(turn(f"{SIX} wood2 wood2 wood2"), "draw", "discard wood2")
    assert (state.arena, state.step) == ({}, Step.ARENA)


def test_with_no_gate_free_the_cards_stay_in_the_hand():
    picture = "1  FI1 .   FI1 .   wa1 .   FI1 .   FI1"
    state = play(turn(f"{SIX} wood2 wood2 wood2", picture=picture), "draw")
    assert {move.split()[0] for move in DRAGON.moves(state)} == {"discard"}


def test_a_dragon_just_summoned_waits_a_turn_while_others_may_move():
    state = turn(f"{SIX} wood2 wood2 wood2", picture="1  FI1")
    state = play(state, "draw", "summon wood2 i1", "discard earth1")
    assert DRAGON.moves(state) == ["a1-a2", "a1-b1", "pass"]
    state = play(state, "pass", "draw", "discard water4", "pass", "take water4", "discard water4")
    assert "i1-i3" in DRAGON.moves(state)


def test_a_hand_emptied_by_summoning_makes_no_discard_and_leaves_nothing_to_claim():
    state = duel(
        hands=("wood1 wood1 wood1 fire1 fire1 fire1", NINE),
        piles=("earth5", ""),
        deck=DECK,
        step=Step.DISCARD,
    )
    state = play(state, "summon wood1 a1", "summon fire1 c1", "pass")
    assert state.arena == board("1  WO1 .   FI1")
    assert DRAGON.moves(state) == ["draw"]


def test_there_is_no_card_step_once_the_deck_is_empty():
    assert DRAGON.moves(turn("wood1 wood1 wood1", pile="fire1", deck="")) == ["pass"]


@pytest.mark.parametrize(("number", "step"), [(60, Step.DRAW), (61, Step.ARENA)])
def test_only_the_first_sixty_rounds_have_a_card_step(number, step):
    assert turn(NINE, round=number).step is step


def test_the_clock_refills_draws_summons_discards_a_card_of_little_use_and_passes():
    hand = "wood2 wood2 fire1 fire1 metal3 metal3 metal4 water5"
    assert until_the_turn_ends(turn(hand, pile="wood2 earth5", picture="4 FI3 me1")) == [
        "take wood2",
        "draw",
        "summon wood2 a1",
        "discard earth1",
        "pass",
    ]

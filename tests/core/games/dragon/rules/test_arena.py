"""In these pictures * is a square that the dragon can walk to."""

import pytest

from core.games.dragon.game import DRAGON
from core.games.protocol import IllegalMove, MalformedMove
from tests.core.games.dragon.boards import NO_CHANCE, board, duel, marks, play


def assert_moves(start, picture, attacks=()):
    walks = [f"{start}-{square}" for square, mark in marks(picture).items() if mark == "*"]
    found = [move for move in DRAGON.moves(duel(picture)) if move.startswith(start)]
    assert sorted(found) == sorted([*walks, *attacks])


def test_a_dragon_walks_up_to_its_level_and_may_turn_corners():
    assert_moves("c4", """
        6  .   .   *   .   .
        5  .   *   *   *   .
        4  *   *   WO2 *   *
        3  .   *   *   *   .
        2  .   .   *   .   .
    """)  # fmt: skip


def test_the_arena_ends_at_its_edge_and_any_dragon_may_stand_on_any_square():
    assert_moves("i9", """
        9  .   .   .   .   .   .   *   *   FI2
        8  .   .   .   .   .   .   .   *   *
        7  .   .   .   .   .   .   .   .   *
    """)  # fmt: skip


def test_a_dragon_passes_only_through_empty_squares():
    assert_moves("a1", """
        4  *   .   .   .
        3  *   *   .   .
        2  *   *   *   .
        1  WO3 wo3 .   .
    """)  # fmt: skip


def test_a_dragon_neither_jumps_nor_attacks_its_own_side():
    assert_moves("a1", """
        2  EA1 .   .
        1  WO5 FI1 ea1
    """)  # fmt: skip


def test_an_attack_is_the_last_step_of_a_walk():
    assert_moves("a1", """
        3  *   ea1 .
        2  *   ea1 .
        1  WO2 *   *
    """, attacks=["a1xb2"])  # fmt: skip


def test_levels_above_five_walk_further():
    assert "a1-i9" in DRAGON.moves(duel("1 WO16"))
    assert "a1-i9" not in DRAGON.moves(duel("1 WO15"))


def test_an_attacker_takes_the_square_of_what_it_destroys():
    before = "4  WA3 .   .   fi3"
    after = " 4  .   .   .   WA3"
    assert play(duel(before), "a4xd4").arena == board(after)


def test_an_attacker_stays_where_it_started_if_the_target_lives():
    before = "4  WA3 .   .   fi5"
    after = " 4  WA3 .   .   fi2"
    assert play(duel(before), "a4xd4").arena == board(after)


@pytest.mark.parametrize("move", ["a4-b4", "pass"])
def test_one_move_or_a_pass_ends_the_turn_and_a_round_is_south_then_north(move):
    state = play(duel("4 WO1 . . . fi1"), move)
    assert (DRAGON.turn(state).seat, state.round) == (1, 1)
    state = play(state, "pass")
    assert (DRAGON.turn(state).seat, state.round) == (0, 2)


@pytest.mark.parametrize("move", ["a4-b4", "a4xa3", "b4-c4", "c4-d4", "a4-a4", "draw"])
def test_a_move_needs_ones_own_dragon_and_the_right_sign(move):
    with pytest.raises(IllegalMove):
        play(duel("4 WA3 fi1"), move)


@pytest.mark.parametrize(("seat", "move"), [(1, "pass"), (1, "forfeit"), (2, "resign")])
def test_only_the_player_on_turn_moves(seat, move):
    with pytest.raises(IllegalMove):
        DRAGON.play(duel("4 WA3 fi1"), seat, move, NO_CHANCE)


@pytest.mark.parametrize("move", ["", "PASS", "pass\n", "a4-j4", "discard wood6", "summon wood1"])
def test_malformed_is_not_merely_illegal(move):
    with pytest.raises(MalformedMove):
        play(duel("4 WA3 fi1"), move)

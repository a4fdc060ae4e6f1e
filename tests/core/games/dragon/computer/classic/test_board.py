"""The compact board must agree with the real engine."""

import random
from collections import Counter

import pytest

from core.games.dragon.computer import grid
from core.games.dragon.computer.classic import board as compact
from core.games.dragon.computer.classic.board import (
    WIN,
    Board,
    board_of,
    calendar_of,
    parsed,
    written,
)
from core.games.dragon.computer.classic.candidates import candidates
from core.games.dragon.computer.classic.outlook import Judge
from core.games.dragon.computer.classic.weights import SHARP
from core.games.dragon.game import DRAGON
from core.games.dragon.rules import arena
from core.games.dragon.rules.elements import ELEMENTS
from core.games.dragon.rules.moves import legal_moves
from core.games.dragon.rules.state import Duel, Settings
from tests.core.games.dragon.boards import NO_CHANCE, duel, play

SPECIAL = [*arena.TOWERS, *arena.SMALL_CIRCLE, *arena.BIG_CIRCLE, *sum(arena.REBIRTH, ())]


def crowded(rng):
    """The cards are over, and many dragons stand where something happens to them."""
    squares = rng.sample(SPECIAL, rng.randint(1, 12)) + rng.sample(arena.SQUARES, rng.randint(0, 8))
    dragons = {
        square: arena.Dragon(
            rng.choice(list(arena.Side)), rng.choice(ELEMENTS), rng.choice([1, 2, 3, 4, 5, 20])
        )
        for square in squares
    }
    return Duel(arena=dragons, settings=Settings(arena_rounds=6))


def contents(board):
    own = sorted(zip(board.own_at, board.own, strict=True))
    foe = sorted(zip(board.foe_at, board.foe, strict=True))
    return own, foe, board.occupied, board.turn


def test_playouts_match_the_engine_move_for_move():
    seen = Counter()
    for seed in range(150):
        rng = random.Random(seed)
        state = crowded(rng)
        board = board_of(state.view(state.mover))
        while not state.outcome:
            view = state.view(state.mover)
            assert contents(board) == contents(board_of(view))
            moves = legal_moves(view)
            move = rng.choice([m for m in moves if "x" in m and rng.random() < 0.2] or moves)
            assert written(board, parsed(board, move)) == move
            board = compact.play(board, parsed(board, move), calendar_of(view))
            played = DRAGON.play(state, int(state.mover), move, NO_CHANCE)
            seen.update(event["kind"] for event in played.events)
            state = played.state
            assert isinstance(board, Board) == (state.outcome is None)
        winner = None if board == 0 else view.mover if board > 0 else view.mover.other
        assert state.outcome.winner == winner
        seen[state.outcome.reason] += 1
    assert {"attacked", "reborn", "fused", "grew", "towers", "levels"} <= set(seen)


@pytest.mark.parametrize("seed", range(10))
def test_dragons_reach_the_squares_that_the_engine_says(seed):
    state = crowded(random.Random(seed))
    occupied = board_of(state.view(None)).occupied
    for square, dragon in state.arena.items():
        expected = sum(1 << grid.NUMBERS[end] for end in arena.reach(state.arena, square))
        assert grid.reach(grid.NUMBERS[square], dragon.level, occupied) == expected


def test_every_candidate_is_legal_and_no_kill_is_left_out():
    for seed in range(40):
        state = crowded(random.Random(seed))
        view = state.view(state.mover)
        board = board_of(view)
        outlook = Judge(SHARP.weights(view)).appraise(board)[1]
        legal = set(legal_moves(view))
        kills = {m for m in legal if "x" in m and len(play(state, m).arena) < len(state.arena)}
        for wide in (False, True):
            found = {written(board, move) for *_, move in candidates(board, outlook, wide=wide)}
            assert kills <= found <= legal


def test_five_towers_score_above_any_counted_win():
    view = duel("5 WO1 . FI1 . EA1 . ME1 WA1 .\n9 wo1").view(arena.Side.SOUTH)
    board = board_of(view)
    assert compact.play(board, parsed(board, "h5-i5"), calendar_of(view)) > WIN


@pytest.mark.parametrize(("in_round", "over"), [(59, False), (60, True)])
def test_a_side_without_dragons_plays_on_only_while_cards_are_to_come(in_round, over):
    state = duel("9 wo1", deck="fire1", round=in_round, mover=arena.Side.NORTH, last_card_round=59)
    view = state.view(state.mover)
    after = compact.play(board_of(view), compact.STAY, calendar_of(view))
    assert (play(state, "pass").outcome is not None) == over
    assert isinstance(after, Board) != over

"""The compiled board against the engine."""

import random
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from core.games.dragon.computer import board as compiled
from core.games.dragon.computer.position import board_of, moves_on, written
from core.games.dragon.game import DRAGON
from core.games.dragon.rules import arena
from core.games.dragon.rules.arena import Dragon, Side
from core.games.dragon.rules.elements import ELEMENTS
from core.games.dragon.rules.settings import preset
from core.games.dragon.rules.state import Duel
from tests.core.games.dragon.boards import duel, play

SPECIAL = [*arena.TOWERS, *arena.SMALL_CIRCLE, *arena.BIG_CIRCLE, *sum(arena.REBIRTH, ())]


def any_position(rng):
    """Thick with special squares, and often a move from the fifth tower or from the count."""
    rules = replace(preset(rng.choice([1, 2])), growth_cap=rng.choice([3, 5, 7]))
    squares = rng.choices([*arena.SQUARES, *SPECIAL * 6], k=rng.choice([0, 1, 3, 8, 20]))
    dragons = {
        square: Dragon(rng.choice(list(Side)), rng.choice(ELEMENTS), rng.choice([1, 2, 3, 5, 9]))
        for square in squares
    }
    mover = rng.choice(list(Side))
    if rng.random() < 0.3:
        dragons |= {tower: Dragon(mover, each, 1) for tower, each in arena.TOWERS.items()}
        tower = rng.choice(list(arena.TOWERS))
        dragons[f"{tower[0]}4"] = dragons.pop(tower)
    seals = tuple(
        frozenset(rng.sample(ELEMENTS, rng.randrange(5)))
        | {each for tower, each in arena.TOWERS.items() if arena.holder(dragons, tower) is side}
        for side in Side
    )
    state = Duel(
        settings=rules,
        arena=dragons,
        mover=mover,
        round=rules.arena_rounds - rng.randrange(2),
        resting=frozenset(s for s in arena.GATES[mover] if s in dragons and rng.random() < 0.5),
        seals=seals if rules.rules.has_seals else (frozenset(), frozenset()),
    )
    return state if all(len(state.towers(side)) < 5 for side in Side) else any_position(rng)


def contents(board):
    pieces = sorted(board[compiled.PIECES : board[compiled.END]].tolist())
    return board[: compiled.PIECES].tolist(), pieces


@settings(max_examples=300)
@given(st.integers(0, 2**32))
def test_the_moves_and_what_they_lead_to_are_the_engines(seed):
    rng = random.Random(seed)
    state = any_position(rng)
    board = board_of(state.view(None))
    moves = {written(board, move): move for move in moves_on(board)}
    assert sorted(moves) == sorted(DRAGON.moves(state))

    telling = [move for move in moves if "x" in move or move[3:] in SPECIAL]
    for move in ["pass", rng.choice(list(moves)), *rng.sample(telling, min(6, len(telling)))]:
        expected, after = play(state, move), board.copy()
        result = compiled.make(board, moves[move], after)
        if expected.outcome:
            won = {None: compiled.DRAWN, state.seat_of(state.mover): compiled.WON}
            assert result == won.get(expected.outcome.winner, compiled.LOST), move
        else:
            assert result == compiled.GOES_ON, move
            assert contents(after) == contents(board_of(expected.view(None))), move


def test_a_classic_side_with_no_dragon_plays_on_while_there_are_cards():
    for deck, result in (("wood1", compiled.GOES_ON), ("", compiled.WON)):
        board = board_of(duel("1 WO1", deck=deck).view(None))
        assert compiled.make(board, compiled.PASS, board.copy()) == result

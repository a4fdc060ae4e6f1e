"""The compact arena must agree with the real engine."""

import random
from collections import Counter
from dataclasses import replace
from operator import mul

import pytest

from core.games.dragon.computer import Level, choose
from core.games.dragon.computer.standard import army
from core.games.dragon.computer.standard.judge import Judge
from core.games.dragon.computer.standard.player import usual_marches
from core.games.dragon.computer.standard.weights import FITTED
from core.games.dragon.game import DRAGON
from core.games.dragon.rules import arena
from core.games.dragon.rules.elements import ELEMENTS
from core.games.dragon.rules.settings import STANDARD_FULL
from core.games.dragon.rules.state import Duel
from tests.core.games.dragon.boards import NO_CHANCE, play

SPECIAL = [*arena.TOWERS, *arena.SMALL_CIRCLE, *arena.BIG_CIRCLE, *sum(arena.REBIRTH, ())]


def crowded(seed):
    """The cards are over, and many dragons stand where something happens to them."""
    rng = random.Random(seed)
    squares = rng.sample(SPECIAL, rng.randint(1, 12)) + rng.sample(arena.SQUARES, rng.randint(0, 8))
    dragons = {
        square: arena.Dragon(
            rng.choice(list(arena.Side)), rng.choice(ELEMENTS), rng.choice([1, 2, 3, 4, 5, 20])
        )
        for square in squares
    }
    return Duel(
        arena=dragons,
        settings=replace(STANDARD_FULL, arena_rounds=6, growth_cap=rng.choice([1, 5, 7, 1000])),
        seals=tuple(frozenset(rng.sample(ELEMENTS, rng.randint(0, 4))) for _ in arena.Side),
        mover=rng.choice(list(arena.Side)),
    )


def test_playouts_match_the_engine_move_for_move():
    seen = Counter()
    for seed in range(100):
        rng, state = random.Random(seed), crowded(seed)
        while not state.outcome:
            view = state.view(state.mover)
            move = rng.choice(usual_marches(view))
            assert army.written(view, army.parsed(view, move)) == move
            own, foe = army.marched(*army.armies_of(view), army.parsed(view, move))
            played = DRAGON.play(state, int(state.mover), move, NO_CHANCE)
            seen.update(event["kind"] for event in played.events)
            state = played.state
            woken = foe if state.outcome else army.after_upkeep(foe, view.settings.growth_cap)
            assert (own, woken) == army.armies_of(replace(state, mover=view.mover).view(None))
        winner = {1: view.mover, 0: None, -1: view.mover.other}[army.counted(own, foe)]
        assert state.outcome.winner == winner
    assert {"attacked", "reborn", "fused", "grew", "sealed"} <= set(seen)


def test_every_candidate_is_legal_and_no_kill_or_capture_is_left_out():
    for state in map(crowded, range(40)):
        legal = {move: play(state, move) for move in DRAGON.moves(state)}
        decisive = {
            move
            for move, after in legal.items()
            if len(after.arena) < len(state.arena) or after.seals != state.seals
        }
        assert decisive <= set(usual_marches(state.view(state.mover))) <= set(legal)


def test_the_score_is_the_weighted_sum_of_the_features_that_are_fitted():
    for state in map(crowded, range(40)):
        judge = Judge(FITTED.early, state.settings.growth_cap)
        own, foe = map(judge.camp, army.armies_of(state.view(None)))
        weighted = sum(map(mul, FITTED.early, judge.features(own, foe)))
        assert judge.score(own, foe) == pytest.approx(weighted)


def test_north_plays_the_mirror_image_of_what_south_plays():
    flip = str.maketrans("123456789", "987654321")
    for state in map(crowded, range(20)):
        state = replace(state, deck=(None,) * 40)
        mirrored = replace(
            state,
            arena={
                s.translate(flip): d._replace(side=d.side.other) for s, d in state.arena.items()
            },
            seals=state.seals[::-1],
            mover=state.mover.other,
        )
        one, other = (
            choose(each.view(each.mover), Level.NORMAL, random.Random(1))
            for each in (state, mirrored)
        )
        assert one.translate(flip) == other

import random
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from core.games.chance import Chance
from core.games.dragon.computer import Level, choose
from core.games.dragon.computer.level import STYLES
from core.games.dragon.computer.player import think
from core.games.dragon.game import DRAGON
from core.games.dragon.rules.arena import Side
from core.games.dragon.rules.cards import in_order
from core.games.dragon.rules.settings import preset
from tests.core.games.dragon.boards import duel, play

every_ruleset = pytest.mark.parametrize("ruleset", [1, 2])


def played_through(ruleset, seed):
    """A quick match by easy, with enough moves at random to get into odd corners."""
    rng = random.Random(seed)
    state = DRAGON.start(preset(ruleset, quick=True).to_json(), 2, Chance(bytes([seed]), ""))
    while not state.outcome:
        yield state
        move = choose(state.view(state.mover), Level.EASY, rng)
        state = play(state, move if rng.random() < 0.7 else rng.choice(DRAGON.moves(state)))


@cache
def positions(ruleset, seed):
    return list(played_through(ruleset, seed))


def redealt(state, rng):
    shown = state.shown[state.mover.other]
    theirs = tuple((Counter(state.hands[state.mover.other]) - Counter(shown)).elements())
    hidden = rng.sample(theirs + state.deck, len(theirs) + len(state.deck))
    hands = list(state.hands)
    hands[state.mover.other] = in_order([*shown, *hidden[: len(theirs)]])
    return replace(state, hands=tuple(hands), deck=tuple(hidden[len(theirs) :]))


@every_ruleset
@pytest.mark.parametrize(
    ("level", "every"), [("easy", 1), ("normal", 2), ("hard", 5), ("master", 61)]
)
def test_every_choice_is_legal(ruleset, level, every):
    for seed in range(4):
        for state in positions(ruleset, seed)[::every]:
            move = choose(state.view(state.mover), Level(level), random.Random(seed))
            assert move in DRAGON.moves(state)


@every_ruleset
@pytest.mark.parametrize("level", Level)
def test_a_choice_depends_on_neither_hidden_cards_nor_how_the_match_was_stored(ruleset, level):
    for state in positions(ruleset, 7)[:: 31 if level is Level.MASTER else 7]:
        other = DRAGON.load(DRAGON.dump(redealt(state, random.Random(0))))
        first, second = (choose(s.view(s.mover), level, random.Random(3)) for s in (state, other))
        assert first == second


def test_a_crowded_classic_arena_stays_within_the_budget_of_positions(monkeypatch):
    position = """
        9  wo5 .  fi5 .  ea5 .  me5 .  wa5
        7  fi4 .  ea4 .  me4 .  wa4 .  wo4
        3  ME4 .  WA4 .  WO4 .  FI4 .  EA4
        1  WA5 .  WO5 .  FI5 .  EA5 .  ME5
    """
    state = duel(position)
    thought = think(state.view(Side.SOUTH), STYLES[Level.MASTER])
    assert thought.best_march(random.Random(1)) in DRAGON.moves(state)
    assert thought.positions == STYLES[Level.MASTER].positions


@pytest.mark.parametrize("side", [Side.NORTH, None])
def test_a_view_that_is_not_the_movers_is_refused(side):
    with pytest.raises(ValueError, match="side that is to move"):
        choose(duel("1 WO1").view(side), Level.EASY, random.Random(1))


def test_a_finished_match_is_refused():
    state = play(duel("1 WO1"), "resign")
    with pytest.raises(ValueError, match="over"):
        choose(state.view(state.mover), Level.EASY, random.Random(1))

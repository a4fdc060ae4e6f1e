import random
from dataclasses import replace

import pytest
from django.utils import translation

from bot.games.dragon.chat.buttons import PANEL_ROWS, turn_buttons, turn_rows
from core.games.dragon.rules.arena import SQUARES, Dragon, Side
from core.games.dragon.rules.cards import fresh_deck, in_order
from core.games.dragon.rules.elements import ELEMENTS, Element
from core.games.dragon.rules.moves import legal_moves
from core.games.dragon.rules.settings import preset
from core.games.dragon.rules.state import Step, View
from tests.bot.games.dragon.keyboards import CONTROLS, moves_on, pages
from tests.core.games.dragon.boards import duel


def any_view(rng):
    """Far more crowded than real play."""
    side, deck = rng.choice(list(Side)), list(fresh_deck(5))
    if rng.random() < 0.7:
        rng.shuffle(deck)
    pile = tuple(deck[10 : rng.randint(11, 75)])
    return View(
        settings=preset(rng.choice((1, 2))),
        arena={
            square: Dragon(rng.choice(list(Side)), rng.choice(ELEMENTS), rng.choice((1, 3, 5, 16)))
            for square in rng.sample(SQUARES, rng.choice((0, 2, 5, 12, 25)))
        },
        mover=side,
        side=side,
        step=rng.choice([*Step, Step.ARENA]),
        hand=in_order(deck[:10]),
        piles=(pile[1::2], pile[::2]) if side is Side.SOUTH else (pile[::2], pile[1::2]),
        fresh_discard=True,
        deck_size=5,
    )


@pytest.mark.parametrize("language", ["en", "ja", "vi"])
def test_every_legal_move_can_be_reached_and_no_page_is_too_tall(language):
    rng = random.Random(language)
    for _ in range(30):
        own = any_view(rng)
        public = [replace(own, side=None, hand=())] * (own.step is Step.ARENA)
        for view in [own, *public]:
            height = turn_rows(view)
            with translation.override(language):
                keyboards = [keyboard for keyboard, _ in pages(view, height)]
            assert {move for each in keyboards for move in moves_on(each)} == set(legal_moves(view))
            for keyboard in keyboards:
                assert len(keyboard) <= height < PANEL_ROWS
                assert all(1 <= len(row) <= 8 for row in keyboard)


def labels(state):
    view = replace(state, settings=preset(2)).view(Side.SOUTH)
    return [[each.label for each in row] for row in turn_buttons(view, "", CONTROLS)]


def test_the_moves_that_matter_come_first_and_name_dragon_and_effect():
    arena = """
        4 FI1 .   .   .   .   .   .   .   WA1
        3 .   .   .   .   .   ME1 .   .   fi1
        2 .   .   .   EA2
    """
    seals = (frozenset({Element.FIRE, Element.EARTH}), frozenset())
    first = [label for row in labels(duel(arena, seals=seals)) for label in row]
    assert first[:4] == [
        "💧1→i5 🏅 seal",
        "💧1 ⚔️ i3 destroys 🔥1",
        "🔥1→a5 grow: 🔥2",
        "🪙1→f2 fusion: 🪙2",
    ]


def test_a_tower_whose_seal_is_won_and_one_that_cannot_raise_are_plain_squares():
    seals = (frozenset({Element.FIRE}), frozenset())
    first = str(labels(duel("4 . FI5 . . . . . . WO1", seals=seals)))
    assert "rebirth: ⛰4" in first and "'🔥5→c5'" in first and "'🔥5→a5'" in first


def test_spare_rows_hold_walks_towards_a_tower_that_is_still_to_be_captured():
    seals = (frozenset({Element.WOOD}), frozenset())
    assert labels(duel("1 WO1 . FI1", seals=seals)) == [
        ["🔥1→c2", "🔥1→b1", "🔥1→d1", "🌳1→a2", "🌳1→b1"],
        ["🌳1 a1 ›", "🔥1 c1 ›", "⏭ Pass"],
    ]


def test_a_claim_or_call_that_completes_a_triple_stands_above_the_draw():
    state = duel(
        hands=("fire2 fire2 wood1 wood1", ""),
        piles=("wood1", "fire2"),
        deck="earth1",
        step=Step.DRAW,
        fresh_discard=True,
    )
    assert labels(state) == [
        ["✨ Claim 🔥2: three alike!"],
        ["✨ Call 🌳1: three alike!"],
        ["🎴 Draw"],
    ]

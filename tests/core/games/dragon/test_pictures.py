from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import pairwise

import pytest
from PIL import ImageStat

from core.games.dragon.pictures import margins
from core.games.dragon.pictures.board import draw_board
from core.games.dragon.pictures.layout import centre
from core.games.dragon.pictures.panel import draw_card_backs, draw_panel
from core.games.dragon.rules.arena import SQUARES, Dragon, Side
from core.games.dragon.rules.cards import CARDS, fresh_deck
from core.games.dragon.rules.elements import ELEMENTS, Element
from core.games.dragon.rules.moves import marches
from core.games.dragon.rules.settings import preset
from core.games.dragon.rules.state import March, Step, View
from core.games.protocol import Outcome
from tests.core.pictures.positions import NAMES, duels, opened, pixels


def cards(text):
    return tuple(CARDS[name] for name in text.split())


WATER = Dragon(Side.SOUTH, Element.WATER, 3)
VIEW = View(
    arena={
        "c3": WATER,
        "d4": Dragon(Side.NORTH, Element.FIRE, 2),
        "b4": Dragon(Side.NORTH, Element.EARTH, 5),
    },
    piles=(cards("wood1 fire2"), cards("metal4 water5")),
    round=7,
    step=Step.DRAW,
    deck_size=30,
    hand_sizes=(9, 9),
)


def with_dragon(square, dragon):
    return replace(VIEW, arena={**VIEW.arena, square: dragon})


def patch(picture, square, half=30):
    x, y = centre(square)
    return picture.crop((x - half, y - half, x + half, y + half))


def test_a_hand_never_changes_the_public_board():
    for duel in duels(1)[::25]:
        public = pixels(draw_board(duel.view(None), NAMES))
        assert all(pixels(draw_board(duel.view(side), NAMES)) == public for side in Side)


def test_every_public_fact_changes_the_picture():
    views = [
        VIEW,
        with_dragon("c3", WATER._replace(side=Side.NORTH)),
        *(with_dragon("c3", WATER._replace(element=element)) for element in ELEMENTS[:4]),
        *(with_dragon("c3", WATER._replace(level=n)) for n in (4, 12, 13, 120, 121, 1200)),
        replace(VIEW, resting=frozenset({"c3"})),
        replace(VIEW, last_march=March("d6", "d4")),
        replace(VIEW, last_march=March("d5", "d4")),
        replace(VIEW, last_march=March("d5", "d4", attack=True)),
        replace(VIEW, mover=Side.NORTH),
        replace(VIEW, south=1),
        replace(VIEW, round=8),
        replace(VIEW, deck_size=29),
        replace(VIEW, deck_size=0, last_card_round=5),
        replace(VIEW, deck_size=0, last_card_round=6),
        replace(VIEW, hand_sizes=(6, 9)),
        replace(VIEW, hand_sizes=(9, 6)),
        replace(VIEW, fresh_discard=True),
        replace(VIEW, fresh_discard=True, piles=(VIEW.piles[0], VIEW.piles[1][::-1])),
        *(replace(VIEW, outcome=Outcome("towers", winner)) for winner in (0, 1, None)),
    ]
    assert len({draw_board(view, NAMES) for view in views}) == len(views)


@pytest.mark.parametrize("side", Side)
def test_every_card_of_the_largest_pile_shows(side):
    deck = tuple(fresh_deck(5))
    piles = [deck[:place] + deck[place + 1 :] for place in range(0, len(deck), 3)] + [deck]
    views = [replace(VIEW, piles=((), pile) if side else (pile, ())) for pile in piles]
    assert len({draw_board(view, NAMES) for view in views}) == len(views)


def test_a_held_tower_lights_up_in_its_holders_bar_only():
    def bars(element):
        picture = opened(draw_board(with_dragon("i5", WATER._replace(element=element)), NAMES))
        return picture.crop((0, 1088, 1080, 1152)), picture.crop((0, 0, 1080, 64))

    (south, north), (idle_south, idle_north) = bars(Element.WATER), bars(Element.WOOD)
    assert south != idle_south
    assert north == idle_north


@pytest.mark.parametrize("element", ELEMENTS)
def test_sides_differ_in_greyscale(element):
    def brightness(side):
        picture = opened(draw_board(with_dragon("e3", Dragon(side, element, 2)), NAMES))
        return ImageStat.Stat(patch(picture, "e3", 44).convert("L")).mean[0]

    assert brightness(Side.SOUTH) > brightness(Side.NORTH) + 40


def test_selecting_marks_exactly_the_legal_marches():
    plain, marked = (opened(draw_board(VIEW, NAMES, selected)) for selected in (None, "c3"))
    changed = {square for square in SQUARES if patch(plain, square) != patch(marked, square)}
    assert changed - {"c3"} == {march.end for march in marches(VIEW.arena, "c3")}
    assert "d4" in changed
    assert "b4" not in changed


def test_selecting_an_empty_square_changes_nothing():
    assert pixels(draw_board(VIEW, NAMES, "h8")) == pixels(draw_board(VIEW, NAMES))


def test_words_follow_the_language_despite_the_caches(monkeypatch):
    english = draw_board(VIEW, NAMES)
    monkeypatch.setattr(margins, "gettext", lambda text: "ラウンド")
    assert draw_board(VIEW, NAMES) != english


def test_threads_draw_the_same_pictures():
    def draw(duel):
        return pixels(draw_panel(duel.view(duel.mover), (f"Fox {duel.round}", "Crane")))

    states = duels(2)[::10]
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(draw, states)) == list(map(draw, states))


@pytest.mark.parametrize("side", Side)
def test_a_hand_is_under_its_owners_name_and_above_the_arena(side):
    def bands(names=NAMES, hand="wood1"):
        panel = opened(draw_panel(replace(VIEW, side=side, hand=cards(hand)), names))
        return [panel.crop((0, top, 1080, end)) for top, end in pairwise((0, 174, 348, 542, 1456))]

    def changed(**change):
        return [one != other for one, other in zip(bands(), bands(**change), strict=True)]

    renamed = ["Carp" if seat == side else name for seat, name in enumerate(NAMES)]
    assert changed(names=renamed) == [False, True, False, False]
    assert changed(hand="wood1 wood1") == [False, False, True, False]


def test_north_sees_its_own_side_at_the_bottom_and_no_strip_for_an_empty_hand():
    south, north = (opened(draw_panel(replace(VIEW, side=side), NAMES)) for side in Side)
    assert patch(south, "c3", 20) == patch(north, "c7", 20) != patch(north, "c3", 20)
    assert north.height < opened(draw_board(VIEW, NAMES)).height


def test_each_seal_shows_though_no_dragon_stands_on_its_tower():
    none = frozenset()
    pairs = [(none, none)]
    pairs += [pair for each in ELEMENTS for pair in (({each}, none), (none, {each}))]
    views = [replace(VIEW, settings=preset(2), seals=seals) for seals in pairs]
    assert len({draw_board(view, NAMES) for view in views}) == len(views)


def test_pictures_have_the_shape_that_phones_show_whole():
    board, panel = (
        opened(draw_board(VIEW, NAMES)),
        opened(draw_panel(replace(VIEW, hand=cards("wood1")), NAMES)),
    )
    assert board.width >= 1000
    assert board.height <= 1.2 * board.width
    assert panel.height <= 1.35 * panel.width
    assert opened(draw_card_backs()).size == panel.size


def test_even_an_impossibly_crowded_panel_is_under_the_upload_throttle():
    arena = {
        square: Dragon(Side(n % 2), ELEMENTS[n % 5], 10 + n)
        for n, square in enumerate(SQUARES[::4])
    }
    deck = tuple(fresh_deck(5))
    view = replace(VIEW, arena=arena, piles=(deck, deck), hand=deck[::8], fresh_discard=True)
    assert len(draw_panel(view, ("龍" * 128, "鶴" * 128), "e5")) < 100_000

from dataclasses import replace

import pytest

from core.games import covers as policies_pictures
from core.games.catalogue import GAMES
from core.games.chinchirorin.pictures.pay_table import draw_pay_table
from core.games.chinchirorin.rules.pay_table import PayTable
from core.games.dragon.pictures import combat_chart, guides
from core.games.dragon.pictures.victory import draw_five_towers
from core.games.dragon.rules.arena import TOWERS, Dragon, Side
from core.games.dragon.rules.state import View
from core.games.protocol import Outcome
from tests.core.pictures.positions import opened, pixels


def test_every_guide_is_sharp_small_and_not_too_tall():
    pictures = {
        *map(policies_pictures.draw_cover, GAMES),
        guides.draw_wheel(),
        combat_chart.draw_combat_chart(),
        guides.draw_arena_guide(),
        guides.draw_summoning(),
        draw_pay_table(PayTable()),
    }
    assert len(pictures) == 7
    for picture in pictures:
        width, height = opened(picture).size
        assert width >= 1000
        assert height <= 1.2 * width
        assert len(picture) < 100_000


def test_an_unknown_game_has_no_cover():
    with pytest.raises(ValueError, match="chess"):
        policies_pictures.draw_cover("chess")


def test_the_pay_table_shows_the_groups_own_figures():
    changes = [{}, {"rate": 50}, {"shigoro": 3}, {"hifumi": 3}, {"triples": (10, 2, 3, 4, 5, 7)}]
    assert len({draw_pay_table(PayTable(**each)) for each in changes}) == len(changes)


def test_the_combat_chart_comes_from_the_engine(monkeypatch):
    real = combat_chart.draw_combat_chart()
    monkeypatch.setattr(combat_chart, "blow", lambda attacker, target: None)
    assert combat_chart.draw_combat_chart() != real


def test_the_five_tower_picture_names_the_winning_seat_only():
    arena = {square: Dragon(Side.SOUTH, element, 2) for square, element in TOWERS.items()}
    view = View(arena=arena, south=1, outcome=Outcome("five_towers", 1))
    picture = draw_five_towers(view, ("Fox", "Crane"))
    assert pixels(picture) == pixels(draw_five_towers(view, ("Tiger", "Crane")))
    assert pixels(picture) != pixels(draw_five_towers(view, ("Fox", "Tiger")))
    with pytest.raises(ValueError, match="nobody"):
        draw_five_towers(replace(view, outcome=None), ("Fox", "Crane"))

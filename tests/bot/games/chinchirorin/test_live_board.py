"""A table as it is sent to the page."""

import json
from random import Random

import pytest

from bot.games.chinchirorin.live.board import LIVE_BOARD
from core.games.chance import Chance
from core.games.chinchirorin.game import CHINCHIRORIN
from tests.core.games.test_playouts import play_out


@pytest.mark.parametrize(
    ("throws", "name", "point"),
    [
        (["251", "662"], "Point 2", 2),
        (["444"], "Triple 4s", None),
        (["124", "135", "246"], "Menashi", None),
        (["124", "spill"], "Shonben", None),
    ],
)
def test_a_go_is_sent_with_its_hand(throws, name, point):
    event = LIVE_BOARD.event({"kind": "threw", "seat": 0, "throws": throws})
    assert event["throws"] == throws
    assert (LIVE_BOARD.words()[event["hand"]], event["point"]) == (name, point)


def test_the_pay_table_is_the_matchs_own():
    table = CHINCHIRORIN.start({**CHINCHIRORIN.default_settings, "hifumi": 3}, 2, Chance(b"", ""))
    pays = {hand: multiples for hand, *multiples in LIVE_BOARD.position(table, ())["pays"]}
    assert pays["hifumi"] == [-3, -3]
    assert (pays["point6"], pays["point4"]) == ([1, None], [None, None])


def test_every_event_hand_and_ending_has_words():
    words = LIVE_BOARD.words()
    for seed in range(8):
        match = play_out(CHINCHIRORIN, CHINCHIRORIN.default_settings, Random(seed))
        assert f"ending_{match.states[-1].outcome.reason}" in words
        assert all(event["kind"] in words for played in match.results for event in played.events)
        last = json.loads(json.dumps(LIVE_BOARD.position(match.states[-1], ())))
        assert last["last_go"]["hand"] in words

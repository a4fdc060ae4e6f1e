"""A table as it is sent to the page."""

import json
from random import Random

import pytest

from bot.games.chinchirorin.live.board import LIVE_BOARD
from core.games.chance import Chance
from core.games.chinchirorin.game import CHINCHIRORIN
from core.games.chinchirorin.words import DiceWording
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


@pytest.mark.parametrize(
    ("banking", "paid", "after"),
    [
        (True, [], "The others throw."),
        (False, [], "A tie."),
        (False, [[1, 0, 5]], "Bo paid 5 to An."),
    ],
)
def test_a_go_is_told_and_then_what_came_of_it(banking, paid, after):
    go = {"kind": "threw", "seat": 0, "throws": ["662"], "banking": banking, "paid": paid}
    first, *rest = DiceWording().tell(go, ["An", "Bo"])
    assert first.endswith("threw 6-6-2: Point 2.") and rest == [after]


def test_the_pay_table_is_the_matchs_own():
    table = CHINCHIRORIN.start({**CHINCHIRORIN.default_settings, "hifumi": 3}, 2, Chance(b"", ""))
    pays = {hand: multiples for hand, *multiples in LIVE_BOARD.position(table, ())["pays"]}
    assert pays["hifumi"] == [-3, -3]
    assert (pays["point6"], pays["point4"]) == ([1, None], [None, None])


def test_every_event_hand_and_ending_has_words():
    words, wording = LIVE_BOARD.words(), DiceWording()
    for seed in range(8):
        match = play_out(CHINCHIRORIN, CHINCHIRORIN.default_settings, Random(seed))
        assert match.states[-1].outcome.reason in wording.endings()
        kinds = {event["kind"] for played in match.results for event in played.events}
        assert kinds <= wording.event_templates().keys()
        last = json.loads(json.dumps(LIVE_BOARD.position(match.states[-1], ())))
        assert last["last_go"]["hand"] in words

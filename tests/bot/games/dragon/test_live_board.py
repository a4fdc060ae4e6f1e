"""A duel as it is sent to the page."""

import json
import tomllib
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from bot.games.dragon.live.board import LIVE_BOARD
from bot.miniapp.page_json import history_json, log_json
from core.games.dragon import pictures
from core.games.dragon.game import DRAGON
from core.games.dragon.rules.cards import in_order
from core.games.dragon.rules.elements import Element
from core.games.dragon.rules.settings import CLASSIC_QUICK, STANDARD_QUICK
from core.games.dragon.words import DuelWording
from core.models import Move, Player, Seat
from tests.core.games.dragon.boards import duel
from tests.core.games.test_playouts import play_out

either_rule_set = pytest.mark.parametrize("settings", [STANDARD_QUICK, CLASSIC_QUICK])


def sent(state, seat):
    turn = DRAGON.turn(state)
    legal = DRAGON.moves(state) if turn and turn.seat == seat else []
    return json.loads(json.dumps(LIVE_BOARD.position(DRAGON.view(state, seat), legal)))


def logged(moves):
    seats = [Seat(number=at, player=Player(name=name)) for at, name in enumerate(["An", "Bo"])]
    return log_json(LIVE_BOARD, DuelWording(), moves, seats, ["An", "Bo"])


def log_of(match):
    made = zip(match.states, match.moves, match.results, strict=False)
    return [
        Move(
            number=number,
            seat=move.seat,
            move=move.move,
            round=state.round,
            turn=state.turn_number,
            events=played.events,
        )
        for number, (state, move, played) in enumerate(made, start=1)
    ]


def test_each_attack_comes_with_both_levels_after_it():
    picture = """
        4  .    fi2  .
        3  wo1  WA3  ea1
        2  .    fi5  .
    """
    assert sent(duel(picture, settings=STANDARD_QUICK), 0)["blows"] == {
        "b3xa3": [3, 4],
        "b3xb2": [3, 2],
        "b3xb4": [3, 0],
        "b3xc3": [2, 0],
    }


def test_a_move_is_marked_as_a_capture_only_if_it_gains_a_seal():
    picture = """
        5  .    .  me1  .  wo1  .  .  .  .
        4  WO1  .  FI2  .  EA1  .  .  .  WA1
    """
    state = duel(picture, settings=STANDARD_QUICK, seals=(frozenset([Element.WATER]), frozenset()))
    assert sent(state, 0)["captures"] == ["a4-a5", "c4xc5"]
    assert sent(state, 1)["captures"] == []


def test_hands_are_grouped_and_all_else_goes_by_seat_whoever_is_south():
    hands, piles = ("fire2 wood1 fire2", "water5"), ("earth3", "")
    position = sent(duel("1  FI2", south=1, hands=hands, piles=piles), 1)
    assert position["hand"] == [["wood1", 1], ["fire2", 2]]
    assert position["arena"]["a1"]["seat"] == 1
    assert [(p["pile"], p["hand_size"]) for p in position["players"]] == [([], 1), (["earth3"], 3)]


@either_rule_set
@pytest.mark.parametrize("seat", [0, 1, None])
def test_dealing_the_hidden_cards_again_changes_nothing_that_is_sent(settings, seat):
    random = Random(1)
    for state in play_out(DRAGON, settings.to_json(), random).states:
        hidden = [side for side in (0, 1) if seat is None or side != state.side_of(seat)]
        cards = [*state.deck, *(card for side in hidden for card in state.hands[side])]
        random.shuffle(cards)
        hands = tuple(
            in_order([cards.pop() for _ in hand]) if side in hidden else hand
            for side, hand in enumerate(state.hands)
        )
        assert sent(replace(state, hands=hands, deck=tuple(cards)), seat) == sent(state, seat)


def test_the_log_does_not_say_which_card_was_taken():
    move = Move(number=1, seat=0, move="take fire2", events=[{"kind": "took", "seat": 0}])
    (entry,) = logged([move])
    assert "fire" not in json.dumps(entry).lower()
    assert entry["events"][0]["sentences"] == ["An took a card from the other pile."]


@either_rule_set
def test_every_event_and_ending_has_words_of_its_own(settings):
    for seed in range(4):
        match = play_out(DRAGON, settings.to_json(), Random(seed))
        assert match.states[-1].outcome.reason in DuelWording().endings()
        for event in (event for move in logged(log_of(match)) for event in move["events"]):
            (sentence,) = event["sentences"]
            assert "made a move" not in sentence


@either_rule_set
def test_the_history_has_the_start_and_then_a_step_for_each_turn(settings):
    match = play_out(DRAGON, settings.to_json(), Random(2))
    log = log_of(match)
    steps = history_json(LIVE_BOARD, DRAGON, match.states[0], match.chance, log, 1)["steps"]
    assert len(steps) == log[-1].turn + 1
    assert (steps[0]["moves"], steps[-1]["moves"], steps[-1]["turn"]) == (0, len(log), None)
    for step in steps:
        view = DRAGON.view(match.states[step["moves"]], 1)
        assert step["position"] == LIVE_BOARD.position(view, ())


@pytest.mark.parametrize("element", Element)
def test_the_page_and_the_pictures_share_each_elements_outline(element):
    icons = tomllib.loads(Path(pictures.__file__).with_name("icons.toml").read_text())
    script = (LIVE_BOARD.static / "pieces.js").read_text()
    assert f'{element}: "{icons[element]["outline"]}"' in script

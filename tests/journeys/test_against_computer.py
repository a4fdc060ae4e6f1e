import threading

import pytest

from core.games.dragon.policy import POLICY
from core.games.dragon.rules.arena import Dragon
from core.games.dragon.rules.elements import Element
from core.games.policy import Hint
from core.games.registry import position_of, view_of
from core.matches import computer
from core.models import Match
from tests.journeys.chat import turn_buttons
from tests.journeys.positions import set_position


def reply(chat):
    computer.take_turn(chat.match.pk, chat.match.version)
    chat.rest()


@pytest.fixture
def alone(chat, fox):
    alone = chat.private(fox)
    alone.say(fox, "/dragon easy quick")
    assert "no clock" in alone.board.text
    reply(alone)
    return alone


def labels(message):
    return [button.text for button in message.buttons]


def test_a_claim_is_taken_back_and_a_draw_is_not(alone, fox):
    while not any("Claim" in label for label in labels(alone.board)):
        alone.step(fox, alone.board)
        reply(alone)
    before, shown = position_of(alone.match), alone.board
    alone.tap(fox, "Claim")
    claimed = alone.board
    assert alone.tap(fox, "Undo").text == "Move taken back."
    assert position_of(alone.match) == before and labels(alone.board) == labels(shown)
    for old in (claimed.button("Undo"), *turn_buttons(claimed)[:1], *turn_buttons(shown)[:1]):
        assert "out of date" in alone.tap(fox, data=old.data).text

    alone.tap(fox, "Draw")
    match = alone.match
    assert "⏪ Undo" not in labels(alone.board)
    assert "drawn a card" in alone.tap(fox, data=f"undo:{match.pk}:{match.decision}").text
    assert "Next to beat: Computer (easy)" in alone.say(fox, "/stats").text


def test_the_board_warns_of_a_fifth_seal_and_a_hint_stops_it(alone, fox):
    other = view_of(alone.match).mover.other
    four = frozenset(Element) - {Element.WATER}
    seals = (frozenset(), four) if other else (four, frozenset())
    arena = {"i6": Dragon(other, Element.WATER, 1), "a2": Dragon(other.other, Element.FIRE, 1)}
    set_position(alone, arena=arena, seals=seals)
    assert "The computer threatens to win with Water 1: i6 → i5" in alone.board.text
    set_position(alone, arena=arena | {"h4": Dragon(other.other, Element.EARTH, 4)})
    move, reason = alone.tap(fox, "Hint").text.splitlines()
    assert "i6" in move or "i5" in move
    assert reason.startswith("This ")


def test_other_taps_are_answered_while_a_hint_is_thought_out(alone, telegram, fox, monkeypatch):
    done = threading.Event()
    monkeypatch.setattr(POLICY, "hint", lambda view: done.wait(60) and Hint("pass", "Why not?"))
    asked = telegram.tap(fox, alone.board, "Hint")
    peek = telegram.tap(fox, alone.board, data=f"hand:{alone.match.pk}")
    assert "Your hand" in telegram.answer(peek, 30).text
    done.set()
    assert telegram.answer(asked, 30).text == "💡 ⏭ Pass\nWhy not?"
    assert alone.match.hinted


def test_a_double_tap_opens_one_duel(alone, fox):
    assert "already sit" in alone.tap(fox, data="open:dragon:easy:quick").text
    assert Match.objects.count() == 1


def test_master_is_on_offer(chat, fox):
    alone = chat.private(fox)
    alone.tap(fox, "Master", on=alone.say(fox, "/dragon"))
    assert "Computer (master)" in alone.say(fox, "/games").text

import pytest

from bot.features.lobby.terms import read_terms
from core.games.dragon.rules.settings import CLASSIC_QUICK, STANDARD_QUICK
from core.games.policy import Terms


@pytest.mark.parametrize("typed", ["classic", "クラシック", "cổ điển", "co dien"])
def test_classic_can_be_asked_for_in_every_language(typed):
    assert read_terms("dragon", typed.split()) == Terms("dragon", classic=True)


def test_classic_outlasts_the_level_question_and_stands_in_the_heading(chat, fox):
    alone = chat.private(fox)
    alone.tap(fox, "Easy", on=alone.say(fox, "/dragon quick Classic"))
    assert alone.match.rules == CLASSIC_QUICK.to_json()
    assert any("classic · quick game" in message.text for message in alone.messages())


def test_a_released_open_button_opens_a_standard_duel(chat, fox):
    alone = chat.private(fox)
    alone.tap(fox, on=alone.say(fox, "/dragon"), data="open:dragon:easy:quick")
    assert alone.match.rules == STANDARD_QUICK.to_json()

"""The question before resigning reaches the player, and is true when they answer it."""

import pytest

from tests.journeys.positions import set_position


@pytest.mark.parametrize("support", ["ignored", "refused"])
@pytest.mark.parametrize("started", [True, False])
def test_without_ephemeral_messages_the_question_waits_in_private_chat(
    chat, telegram, fox, crane, support, started
):
    chat.start_dragon(fox, crane)
    telegram.ephemeral.support = support
    # The first tap finds that out, and the second may know it.
    for player in (fox, crane):
        if started:
            chat.private(player).say(player, "/help")
        answer = chat.tap(player, "Resign")
        assert not answer.text and not any("resign this" in m.text for m in chat.messages())
        telegram.follow(player, answer.url or chat.messages()[-1].buttons[0])
        chat.rest()
        question = chat.private(player).messages()[-1]
        assert "resign this match?" in question.text
    chat.tap(crane, "Yes", on=question)
    assert chat.over


def test_a_question_whose_cost_has_changed_is_asked_again(chat, fox, crane):
    chat.start_dragon(fox, crane, "20")
    private = chat.private(fox)
    question = private.say(fox, "/resign")
    assert "no one pays" in question.text
    set_position(chat, round=2)
    assert "changed" in chat.tap(fox, "Yes", on=question).text and not chat.over
    question = private.messages()[-1]
    assert "It costs 20 points" in question.text
    chat.tap(fox, "Yes", on=question)
    assert chat.over

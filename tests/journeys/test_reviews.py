"""A duel's review in chat."""

import pytest

from core.models.locks import locked_match
from core.moderation import reversals
from tests.core.reviews.duels import hasty_reviews, make_waiting, play_record  # noqa: F401

pytestmark = pytest.mark.usefixtures("hasty_reviews")


def test_one_tap_brings_the_chart_and_another_a_turning_point(chat, fox, crane, tiger):
    chat.start_dragon(fox, crane)
    asks = f"review:{chat.match.pk}"
    assert "Only a finished duel" in chat.tap(fox, data=asks).text
    play_record(chat.match)
    chat.rest()
    result = chat.board
    assert chat.tap(fox, "Review").text == "Reviewing the match: 0%. I will post it here."
    chat.tap(crane, "Review")
    make_waiting()
    chat.rest()
    [chart] = [message for message in chat.messages() if message.text.startswith("📈 Review")]
    assert chart.photo and "1. " in chart.text and "% → " in chart.text

    chat.tap(tiger, chart.buttons[0], on=chart)
    point = chat.messages(tiger)[-1]
    assert point.photo and point.receiver and "Better: " in point.text
    mover = point.text.split(",")[0].removeprefix("1. ")
    assert f"\n\nTo {mover}: “" in point.text
    chat.tap(tiger, "Chart", on=point)
    assert chat.messages(tiger)[-1].text == chart.text
    chat.tap(crane, "Review", on=result)
    assert chat.messages(crane)[-1].receiver and chat.messages(crane)[-1].text == chart.text

    assert "voided" not in chart.text
    with locked_match(chat.match.pk) as match:
        reversals.void(match)
    chat.tap(crane, on=result, data=asks)
    assert chat.messages(crane)[-1].text.startswith("📈 Review\n\n⚖️ A moderator has voided")

    elsewhere = chat.private(tiger)
    menu = elsewhere.say(tiger, "/start")
    assert elsewhere.tap(tiger, on=menu, data=asks).text
    assert elsewhere.messages() == [menu]

import pytest

from core.models import Case


@pytest.fixture
def table(chat, fox, crane):
    chat.start_dice(fox, crane)
    return chat


def test_words_after_dispute_open_the_case_as_its_reason_and_more_are_added(table, fox):
    receipt = table.say(fox, "/dispute Round 1 was <wrong>")
    assert "is open" in receipt.text and "Round 1" in receipt.text
    assert "note is added" in table.say(fox, f"/dispute #{table.match.pk} and slow").text

    case = Case.objects.get()
    assert (case.moment, case.note) == (1, "Round 1 was <wrong>\n\nand slow")


def test_a_round_that_was_never_played_leaves_the_case_about_the_whole_match(table, fox):
    assert "The whole match" in table.say(fox, "/dispute round 15 was wrong").text
    assert Case.objects.get().note == "round 15 was wrong"


def test_a_reason_that_is_too_long_opens_no_case(table, fox):
    assert "2000 characters" in table.say(fox, "/dispute " + "why " * 600).text
    assert not Case.objects.exists()

"""Nobody plays on terms, or against an opponent, that they did not accept."""

from django.db.models import F

from core.matches.stakes import TIME_TO_LEAVE
from core.models import Group, Match, Status
from tests.journeys.chat import over_http
from tests.journeys.test_finding import having


def finished_duel(chat, fox, crane):
    chat.start_dragon(fox, crane)
    chat.resign(fox)
    return chat.board


def wait_out_the_time_to_leave():
    Match.objects.update(stakes_changed_at=F("stakes_changed_at") - TIME_TO_LEAVE)


def test_a_rematch_keeps_the_seat_for_the_opponent(chat, fox, crane, tiger):
    result = finished_duel(chat, fox, crane)
    assert "same two players" in chat.tap(tiger, "Rematch", on=result).text
    chat.tap(crane, "Rematch", on=result)
    assert "for Fox only" in chat.tap(tiger, "Join").text
    chat.tap(fox, "Rematch", on=result)
    assert chat.match.status == Status.LIVE and Match.objects.count() == 2


@over_http
def test_two_who_tap_rematch_at_once_in_their_own_chats_both_get_in(chat, telegram, fox, crane):
    chat.start_dragon(fox, crane)
    for each in (fox, crane):
        chat.private(each).say(each, f"/start hand_{chat.match.pk}")
    chat.resign(fox)
    results = [(each, *having(chat.private(each), "Rematch")) for each in (fox, crane)]
    for tap in [telegram.tap(*result) for result in results]:
        telegram.answer(tap, 60)
    chat.rest()
    assert chat.match.status == Status.LIVE and Match.objects.count() == 2


def test_a_challenge_opened_again_is_for_the_same_person(chat, telegram, fox, crane, tiger):
    chat.say(fox, "/dragon", reply_to=telegram.say(crane, chat.place, "Anyone?"))
    chat.tap(fox, "Leave")
    chat.tap(fox, "Open again")
    assert "for Crane only" in chat.tap(tiger, "Join").text


def test_a_table_for_fun_opens_again_with_its_computers(chat, fox):
    chat.say(fox, "/dice 1000")
    for button in ("Add computer", "Add computer", "Leave", "Open again"):
        chat.tap(fox, button)
    assert len(chat.match.seated) == 3 and "for fun" in chat.board.text
    chat.tap(fox, "Start")
    assert chat.match.status == Status.LIVE


def test_a_rematch_takes_todays_defaults_says_so_and_lets_both_look_first(chat, fox, crane):
    result = finished_duel(chat, fox, crane)
    Group.objects.update(default_rate=500, dragon_clock=300)
    chat.tap(fox, "Rematch", on=result)
    assert "The rate was 10, and is now 500" in chat.board.text
    assert "The clock was 90 s, and is now 5 min" in chat.board.text

    assert "terms have changed" in chat.tap(crane, "Rematch", on=result).text
    assert "may leave first" in chat.tap(crane, "Join").text
    wait_out_the_time_to_leave()
    chat.tap(crane, "Join")
    assert (chat.match.status, chat.match.rate) == (Status.LIVE, 500)


def test_those_seated_can_leave_when_the_last_computer_goes(chat, telegram, fox, crane, tiger):
    chat.say(fox, "/dice 1000")
    chat.tap(fox, "Add computer")
    chat.tap(crane, "Join")
    chat.tap(tiger, "Join")
    lobby = chat.board
    telegram.tap(fox, lobby, "Remove computer")
    assert "may leave first" in chat.tap(fox, "Start", on=lobby).text
    assert "for points, at rate 1000" in chat.board.text

    chat.tap(crane, "Leave")
    wait_out_the_time_to_leave()
    chat.tap(fox, "Start")
    assert chat.match.status == Status.LIVE and len(chat.match.seated) == 2

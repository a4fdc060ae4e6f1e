from core.models import Complaint, Decision
from core.moderation import balances, decisions, voids
from tests.core.factories import admin


def test_the_chat_hears_what_staff_put_right_and_its_tables_follow(chat, fox, crane):
    chat.start_dice(fox, crane)
    chat.finish_dice()
    match, otter = chat.match, admin()
    case = decisions.open_own(otter, match.pk, Complaint.CONDUCT, "For staff only")
    voids.void_matches(otter, [match.pk], "A <b>fixed</b> match")
    decisions.decide(otter, case.pk, Decision.VOID, "As told")
    first, second = (seat.player for seat in match.seated)
    balances.correct(otter, match.group, first, second, 70, "Owed")
    chat.rest()

    result, voided, decided, corrected = (message.text for message in chat.messages()[-4:])
    assert "void" in result
    assert f"#{match.pk}" in voided and "A <b>fixed</b> match" in voided
    assert "is decided" in decided and "staff" not in decided
    assert f"{second} +70, {first} −70" in corrected and "Owed" in corrected
    assert "+70" in chat.say(fox, "/top").text
    assert "outside any game: −70" in chat.say(fox, "/stats").text

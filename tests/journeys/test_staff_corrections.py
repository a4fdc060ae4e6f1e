from admin_site.parts.wording import list_url, page_url
from core.models import Complaint, Decision, Group
from core.moderation import balances, decisions, voids
from tests.core.factories import admin


def test_the_chat_hears_what_staff_put_right_and_its_tables_follow(chat, fox, crane):
    chat.start_dice(fox, crane)
    chat.skip_to_result()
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


def test_staff_see_that_a_group_removed_the_bot_until_it_is_added_back(chat, telegram, client):
    chat.say(chat.members[0], "/points")
    client.force_login(admin())
    pages = [list_url(Group), page_url(Group.objects.get(chat_id=chat.place.id))]

    for change, removed in ((telegram.remove_bot, True), (telegram.add_bot, False)):
        change(chat.place)
        chat.rest()
        assert ["removed" in client.get(url).text for url in pages] == [removed, removed]

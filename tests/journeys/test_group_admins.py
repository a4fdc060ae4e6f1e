"""What a group's admins can do to its tables and members."""

import pytest

from admin_site.cases.wording import account
from admin_site.replay.steps import steps_of
from core.games.records import verify
from core.ledger import points
from core.matches.records import record_of
from core.models import Group, RateCard, Status
from core.people import staff
from tests.core.factories import moderator
from tests.journeys.chat import GroupChat


def throw_out(chat, member, by):
    said = chat.telegram.json(chat.telegram.say(by, chat.place, "Out you go"))
    del said["text"]
    chat.place.members[member.id] = "kicked"
    thrown_out = {"id": member.id, "is_bot": False, "first_name": member.name}
    chat.telegram.inject({"message": said | {"left_chat_member": thrown_out}})
    chat.rest()


def test_an_admin_starts_the_table_of_an_opener_who_has_wandered_off(chat, fox, crane, carp):
    chat.say(fox, "/dice")
    chat.tap(crane, "Join")
    chat.tap(carp, "Start")
    assert chat.match.status == Status.LIVE


def test_a_start_button_forged_in_another_chat_starts_nothing(chat, fox, crane, tiger):
    chat.say(fox, "/dice")
    chat.tap(crane, "Join")
    elsewhere = chat.private(tiger).say(tiger, "/help")
    assert "out of date" in chat.tap(tiger, data=f"go:{chat.match.pk}", on=elsewhere).text
    assert chat.match.status == Status.LOBBY


@pytest.mark.parametrize("command", ["/remove", "/cancel"])
def test_a_seated_admin_gains_nothing_by_writing_anonymously(chat, telegram, fox, carp, command):
    chat.start_dragon(fox, carp, "1000")
    said = telegram.say(fox, chat.place, "Good luck")
    question = chat.say(carp, command, reply_to=said, anonymous=True)
    assert "Tap to confirm" in question.text
    assert "another admin" in chat.tap(carp, "Fox", on=question).text
    assert chat.match.status == Status.LIVE


@pytest.mark.parametrize("game", ["dice", "dragon"])
def test_a_removal_is_kept_and_told_as_the_admins_act(chat, fox, crane, carp, game):
    getattr(chat, f"start_{game}")(fox, crane)
    if game == "dragon":
        chat.skip_first_turns()
    chat.tap(carp, "Crane", on=chat.say(carp, "/remove", anonymous=True))
    match = chat.match
    moves = [told for step in steps_of(match) for told in step.moves]
    [removal] = [account(match, *told) for told in moves if told.move.move in ("leave", "resign")]

    assert removal.maker == "Group admin Carp"
    assert removal.text.startswith("A group admin removed Crane.")
    assert not any("Carp" in message.text for message in chat.messages())
    if game == "dragon":
        assert "a group admin removed Crane" in chat.board.text and verify(record_of(match))


def test_a_player_alone_with_the_computer_cancels_without_being_an_admin(chat, fox):
    chat.say(fox, "/dragon easy")
    chat.say(fox, "/cancel")
    assert chat.match.reason == "cancelled" and not chat.telegram.calls("getChat")


def test_someone_thrown_out_gets_no_seat_until_they_are_back(chat, telegram, fox, crane, carp):
    lobby = chat.say(fox, "/dice")
    throw_out(chat, crane, by=carp)
    assert "no longer in this group" in chat.tap(crane, "Join").text
    assert "no longer in this group" in chat.tap(crane, data="open:dragon", on=lobby).text
    telegram.join(crane, chat.place)
    assert chat.tap(crane, "Join").text == "You have a seat."


def test_a_bot_that_is_an_admin_knows_of_a_ban_that_it_was_not_told_of(chat, telegram, fox, crane):
    telegram.add_bot(chat.place, admin=True)
    chat.say(fox, "/dice")
    chat.place.members[crane.id] = "kicked"
    assert "no longer in this group" in chat.tap(crane, "Join").text


@pytest.mark.parametrize("notice_first", [False, True])
@pytest.mark.postgresql
def test_all_follows_an_upgrade_whatever_comes_late(start_bot, telegram, players, notice_first):
    fox, crane, _, carp = players
    place = telegram.add_group("Small", players, admins=[carp], kind="group")
    old = GroupChat(telegram, place, players)
    with start_bot():
        old.start_dice(fox, crane)
        old.skip_to_result()
    card = RateCard.objects.filter(is_default=False).earliest("pk")
    Group.objects.update(language="ja", only_admins_open=True, rate_card=card)
    before = Group.objects.get()
    balances, heron = points.balances(before), moderator(groups=[before])

    if notice_first:
        # As a webhook may deliver them.
        sent = [telegram.json(telegram.say(who, place, "Hm")) for who in (fox, carp)]
        command = {"text": "/dice"}
    else:
        for who in (fox, carp):
            telegram.say(who, place, "/dice@dragonbowl_bot")
    new = GroupChat(telegram, telegram.upgrade(place), players)
    with start_bot():
        new.rest()
        for message in sent if notice_first else []:
            telegram.inject({"message": message | command})
        new.rest()

    group = Group.objects.get()
    assert (group.pk, group.chat_id) == (before.pk, new.place.id)
    assert (group.language, group.only_admins_open, group.rate_card) == ("ja", True, card)
    assert points.balances(group) == balances and list(staff.moderated_groups(heron)) == [group.pk]
    assert [str(match.opener) for match in group.matches.filter(status="lobby")] == ["Carp"]
    assert "ちんちろりん" in new.board.text
    assert any("管理者" in message.text for message in new.messages())

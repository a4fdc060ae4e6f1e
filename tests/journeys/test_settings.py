"""What a group's Telegram admins can do."""

import pytest

from bot.dispatch.flood_guard import FloodGuard
from core.games.records import verify
from core.matches.records import record_of
from core.models import Group, Match, Status, StoredUpdate, Transfer
from tests.journeys.chat import GroupChat


@pytest.fixture
def choose(carp):
    def choose(chat, page, option):
        message = chat.say(carp, "/settings")
        chat.tap(carp, page, on=message)
        assert chat.tap(carp, option, on=chat.telegram.current(message)).text == "Saved."
        return chat.telegram.current(message)

    return choose


def test_only_admins_open_or_change_the_settings(chat, fox, carp):
    assert "Only the group's admins" in chat.say(fox, "/settings").text
    message = chat.say(carp, "/settings")
    assert "Only the group's admins" in chat.tap(fox, data="set:dice:60", on=message).text
    assert Group.objects.get().dice_clock == 30


def test_default_clocks_and_rate_reach_the_next_lobby(chat, choose, fox):
    choose(chat, "Dice clock", "1 min")
    choose(chat, "Dragon clock", "12 h")
    assert "Rate: 50" in choose(chat, "Rate", "50").text
    assert "rate 50 · ⏱ 1 min" in chat.say(fox, "/dice").text
    assert "rate 50 · ⏱ 12 h" in chat.say(fox, "/dragon").text


def test_a_rate_outside_the_card_cannot_be_set(chat, carp):
    message = chat.say(carp, "/settings")
    assert "out of date" in chat.tap(carp, data="set:rate:5000", on=message).text
    assert Group.objects.get().default_rate is None


def test_a_game_can_be_switched_off(chat, choose, fox):
    choose(chat, "Games", "Chinchirorin")
    assert "switched off" in chat.say(fox, "/dragon").text
    assert chat.say(fox, "/dice").button("Join")


def test_opening_can_be_kept_to_admins(chat, choose, fox, carp):
    choose(chat, "Who opens", "Admins only")
    assert "Only the group's admins" in chat.say(fox, "/dice").text
    chat.start_dice(carp, fox)
    chat.skip_to_result()
    assert "Only the group's admins" in chat.tap(fox, "Rematch").text


def test_games_can_be_kept_to_one_topic(bot, telegram, players, choose, fox, carp):
    place = telegram.add_group("Forum", players, admins=[carp], kind="forum")
    games, talk = (GroupChat(telegram, place, players, telegram.add_topic(place, n)) for n in "AB")
    choose(games, "Topic", "This topic only")
    assert "another topic" in talk.say(fox, "/dice").text
    assert games.say(fox, "/dice").button("Join")


@pytest.mark.parametrize(("who", "closes"), [("fox", True), ("carp", True), ("crane", False)])
def test_a_lobby_is_cancelled_by_its_opener_or_an_admin(chat, request, fox, crane, who, closes):
    chat.say(fox, "/dice")
    chat.tap(crane, "Join")
    chat.say(request.getfixturevalue(who), "/cancel")
    assert ("cancelled" in chat.board.text) is closes


def test_a_running_match_is_cancelled_by_an_admin_and_settled_rounds_stand(chat, players):
    fox, crane, tiger, carp = players
    chat.start_dice(fox, crane, tiger)
    while not Transfer.objects.exists():
        chat.throw()
    paid = list(Transfer.objects.all())
    assert "Only the group's admins" in chat.say(fox, "/cancel").text
    chat.say(carp, "/cancel")

    assert verify(record_of(chat.match)).reason == "cancelled"
    assert list(Transfer.objects.all()) == paid and "Settled rounds stand" in chat.board.text


def test_a_seated_admin_can_neither_cancel_nor_remove(chat, telegram, fox, carp):
    chat.start_dragon(fox, carp)
    said = telegram.say(fox, chat.place, "Good luck")
    assert "another admin" in chat.say(carp, "/cancel").text
    assert "another admin" in chat.say(carp, "/remove", reply_to=said).text
    assert chat.match.status == Status.LIVE


def test_an_admin_picks_which_of_two_matches_to_cancel(chat, fox, crane, carp):
    chat.start_dice(fox, crane)
    chat.start_dragon(fox, crane)
    question = chat.say(carp, "/cancel")
    assert "Only the group's admins" in chat.tap(fox, "🎲", on=question).text
    chat.tap(carp, "🎲", on=question)
    assert list(Match.objects.order_by("pk").values_list("reason", flat=True)) == ["cancelled", ""]


def test_a_removed_duellist_resigns(chat, telegram, fox, crane, carp):
    chat.start_dragon(fox, crane)
    chat.skip_first_turns()
    said = telegram.say(crane, chat.place, "zzz")
    assert "Only the group's admins" in chat.say(fox, "/remove", reply_to=said).text
    chat.say(carp, "/remove", reply_to=said)
    assert record_of(chat.match)["result"] == {"reason": "resign", "points": [10, -10]}


def test_a_player_removed_by_button_leaves_the_table(chat, fox, crane, tiger, carp):
    chat.start_dice(fox, crane, tiger)
    chat.tap(carp, "Tiger", on=chat.say(carp, "/remove"))
    assert chat.match.moves.get(move="leave").seat == 2


def test_a_duel_goes_on_when_a_player_is_thrown_out_of_the_group(chat, telegram, fox, carp):
    chat.start_dragon(fox, carp)
    said = telegram.json(telegram.say(carp, chat.place, "Out you go"))
    del said["text"]
    thrown_out = {"id": fox.id, "is_bot": False, "first_name": "Fox"}
    telegram.inject({"message": said | {"left_chat_member": thrown_out}})
    chat.rest()
    assert StoredUpdate.objects.count() == 3 and chat.match.status == Status.LIVE


def test_an_admin_at_the_settings_is_not_taken_for_a_flood(chat, carp, monkeypatch):
    message = chat.say(carp, "/settings")
    monkeypatch.setattr(FloodGuard, "allows", lambda *_: False)
    assert chat.tap(carp, data="set:dice:60", on=message).text == "Saved."
    assert "Dice clock: 1 min" in chat.telegram.current(message).text


def test_the_settings_buttons_fit_half_a_phone(chat, carp):
    assert max(len(button.text) for button in chat.say(carp, "/settings").buttons) <= 16

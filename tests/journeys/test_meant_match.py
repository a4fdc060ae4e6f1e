"""A command or button acts on the match that its player means, and on no other."""

import pytest

from core.matches import lobby
from core.models import Match, Status
from core.moderation import group_settings
from core.people.players import meet_player
from tests.journeys.chat import GroupChat


def statuses():
    return list(Match.objects.order_by("pk").values_list("status", flat=True))


def test_taking_a_leave_back_seats_no_one_anywhere_else(chat, fox, crane, tiger, carp):
    chat.start_dice(fox, crane, tiger)
    leaver, table = chat.waiter, chat.match
    chat.tap(leaver, "Leave")
    board = chat.board
    assert "not playing" in chat.tap(carp, "Stay").text
    chat.say(carp, "/dragon")
    assert "Which match?" in chat.say(leaver, "/join").text
    assert "You stay" in chat.say(leaver, "/join", reply_to=board).text
    assert (table.seats.filter(left=False).count(), chat.match.status) == (3, Status.LOBBY)


def test_commands_in_private_chat_reach_searches_and_direct_duels(chat, fox, crane):
    private = chat.private(fox)
    for command in ("/cancel", "/leave"):
        private.say(fox, "/find")
        assert "looking for an opponent" in private.say(fox, "/games").text
        assert "Looking" in private.say(fox, "/board").text
        assert "called off" in private.say(fox, command).text

    private.say(fox, "/find")
    private.say(fox, "/dragon easy")
    assert "Which match?" in private.say(fox, "/cancel").text
    chat.private(crane).say(crane, "/find")
    newest = private.messages()[-1].id
    private.say(fox, "/board")
    assert len([m for m in private.messages() if m.photo and m.id > newest]) == 2
    private.say(fox, "/cancel")
    assert "resign this match?" in private.say(fox, "/cancel").text
    assert statuses()[2:] == [Status.LIVE, Status.FINISHED]


def test_a_direct_duel_comes_back_by_any_command_that_brings_a_hand(chat, fox, crane):
    for member in (fox, crane):
        chat.private(member).say(member, "/find")
    for command in ("/hand", "/board"):
        assert "Your hand" in chat.private(fox).say(fox, command).text
    chat.private(fox).say(fox, "/start")
    assert "Your hand" in chat.private(fox).messages()[-2].text


def test_in_private_chat_a_duel_in_a_topic_is_as_likely_meant_as_any(
    chat, telegram, players, fox, crane
):
    forum = telegram.add_group("Forum", players, kind="forum")
    topic = GroupChat(telegram, forum, players, telegram.add_topic(forum, "Duels"))
    for each in (chat, topic):
        each.start_dragon(fox, crane, "12h")
    assert "Which match?" in chat.private(fox).say(fox, "/resign").text


def test_a_duel_from_before_a_topic_was_chosen_is_linked_to_and_played_again_there(
    bot, telegram, players, fox, crane
):
    forum = telegram.add_group("Forum", players, kind="forum")
    old, chosen = (GroupChat(telegram, forum, players, telegram.add_topic(forum, n)) for n in "AB")
    old.start_dragon(fox, crane)
    group_settings.configure(old.match.group, topic=chosen.topic)
    assert chosen.say(fox, "/board").buttons[0].url.endswith(f"/{old.topic}")

    private = old.private(fox)
    private.say(fox, "/hand")
    lobby.leave(old.match.pk, crane.id)
    private.rest()
    private.tap(fox, "Rematch", on=private.messages()[-1])
    assert chosen.match.previous == old.match


def test_join_passes_over_a_full_table_for_the_second(chat, fox, crane, tiger):
    chat.say(fox, "/dice")
    for number in range(1, 12):
        lobby.join(chat.match.pk, meet_player(number, f"Guest {number}", "en"), "luck")
    chat.rest()
    chat.tap(crane, "Second table")
    chat.say(tiger, "/join")
    assert [str(seat) for seat in chat.match.seated] == ["Crane", "Tiger"]


@pytest.fixture
def namesakes(chat, telegram):
    both = [telegram.add_user("Minh", username=name) for name in ("minh_a", "minh_b")]
    for each in both:
        telegram.join(each, chat.place)
    chat.rest()
    return both


def test_namesakes_in_different_matches_are_told_apart(chat, namesakes, fox, carp):
    for each in namesakes:
        chat.start_dragon(fox, each, "12h")
    names = [f"Minh #{match.seated[1].player_id}" for match in Match.objects.all()]
    for member, command in ((fox, "/games"), (fox, "/dispute"), (carp, "/cancel")):
        labels = [button.text for button in chat.say(member, command).buttons]
        assert all(any(label.endswith(name) for label in labels) for name in names)

    chat.say(carp, "/remove @minh_b")
    assert statuses() == [Status.LIVE, Status.FINISHED]


def test_a_challenge_ends_when_the_one_challenged_leaves_the_group(chat, telegram, namesakes, fox):
    chat.say(fox, "/dragon @minh_a 12h")
    telegram.leave(namesakes[0], chat.place)
    chat.rest()
    assert statuses() == [Status.CLOSED]

"""The odd corners of Telegram and of its users."""

import pytest

from bot.dispatch.flood_guard import COMMANDS_ALLOWED
from core.games.records import verify
from core.ledger import points
from core.matches.records import record_of
from core.models import Group, Match, Player, Status
from tests.journeys.chat import GroupChat, offers_the_open_throw, over_http, refused_calls


@pytest.fixture
def forum(bot, telegram, players, carp):
    place = telegram.add_group("Forum", players, admins=[carp], kind="forum")
    topics = [telegram.add_topic(place, name) for name in ("One", "Two")]
    return [GroupChat(telegram, place, players, topic) for topic in topics]


def test_the_bot_says_once_what_it_is_in_the_language_of_whoever_added_it(bot, telegram, fox):
    sora = telegram.add_user("空", "ja")
    chat = GroupChat(telegram, telegram.add_group("New", [sora, fox], with_bot=False), [fox])
    telegram.add_bot(chat.place, by=sora)
    chat.rest()
    chat.say(sora, "/start@dragonbowl_bot added")
    telegram.add_bot(chat.place, by=sora, admin=True)
    chat.rest()

    [welcome] = chat.messages()
    assert Group.objects.get().language == "ja"
    chat.tap(fox, "遊ぶ", on=welcome)
    chat.tap(fox, "🎲", on=chat.messages(fox)[-1])
    assert chat.match.game == "chinchirorin"


@pytest.mark.parametrize("command", ["/start", "/help"])
def test_start_and_help_fit_one_screen_and_say_that_points_are_worthless(chat, fox, command):
    for place in (chat, chat.private(fox)):
        text = place.say(fox, command).text
        assert sum(len(line) // 38 + 1 for line in text.splitlines()) <= 24
        assert "cannot be bought, given or cashed out" in text


@over_http
def test_the_bot_registers_its_menus_and_descriptions(chat, telegram):
    chat.wait_for(lambda: len(telegram.calls("setMyShortDescription")) == 3)
    calls = telegram.calls("setMy")
    assert {call.status for call in calls} == {200}
    assert {call.params.get("language_code") for call in calls} == {None, "ja", "vi"}


@pytest.mark.parametrize(
    "typed",
    [
        "/DICE 1000 2m",
        "/dice@Dragonbowl_Bot   1,000  120s",
        "/dice　１．０００　１２０秒",
        "/dice 2 phu\u0301t 1.000",
    ],
)
def test_commands_as_people_type_them_open_the_same_table(chat, fox, typed):
    chat.say(fox, typed)
    assert (chat.match.rate, chat.match.clock) == (1000, 120)


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("/dice 0", "The rate must be from 1 to 1000. Example: /dice 10"),
        ("/dice 4s", "The clock must be from 5 s to 3 days. Example: /dice 2m"),
        ("/dragon 29s", "The clock must be from 30 s to 3 days. Example: /dragon 2m"),
        ("/dragon 73h", "The clock must be from 30 s to 3 days. Example: /dragon 2m"),
        ("/dice <b>", "I do not understand “<b>”. Example: /dice 50 15s"),
    ],
)
def test_a_bad_command_gets_one_line_with_the_cause_and_an_example(chat, fox, typed, line):
    assert chat.say(fox, typed).text == line
    assert not Match.objects.exists()


def test_edited_messages_and_commands_for_other_bots_do_nothing(chat, telegram, fox):
    telegram.privacy_mode = False
    telegram.edit(telegram.say(fox, chat.place, "/dive"), "/dice")
    chat.say(fox, "/dice@other_bot")
    assert not chat.messages() and not Match.objects.exists()


@pytest.mark.parametrize("pacing", [True])
def test_a_flood_from_one_member_leaves_the_allowance_to_the_others(
    pacers_clock, chat, telegram, fox, crane
):
    for _ in range(10):
        for command in ("/help", "/roll", "/dice x", "/points"):
            telegram.say(fox, chat.place, command)
    chat.say(crane, "/dice")

    # Identical replies may have merged.
    assert chat.board.button("Join") and len(chat.messages()) <= COMMANDS_ALLOWED + 2
    assert sum("Not so fast" in message.text for message in chat.messages()) == 1
    chat.say(fox, "/join")
    assert len(chat.match.seated) == 2
    assert not refused_calls(telegram.calls("send"))


def test_two_matches_stay_in_their_topics(forum, telegram, fox, crane, tiger, carp):
    one, two = forum
    one.start_dice(fox, crane, terms="1h")
    two.start_dragon(tiger, carp, "1h classic")
    one.run_out_the_clock()
    two.run_out_the_clock()
    two.play_turn()

    names = [{"Fox", "Crane"}, {"Tiger", "Carp"}]
    sent = telegram.bot_messages(one.place, tiger) + telegram.bot_messages(one.place, carp)
    assert len(sent) > 8
    for message in sent:
        own = names[[one.topic, two.topic].index(message.thread)]
        assert any(name in message.text for name in own)


def test_a_plain_reply_thread_is_not_taken_for_a_topic(chat, telegram, fox):
    chat.say(fox, "/dice", reply_to=telegram.say(fox, chat.place, "Anyone?"))
    assert chat.board.button("Join") and chat.board.thread is chat.match.topic is None


def test_a_closed_topic_stops_the_clock_until_it_is_opened(forum, telegram, fox, crane):
    topic = forum[0]
    topic.start_dice(fox, crane)
    telegram.close_topic(topic.place, topic.topic)
    topic.rest()
    topic.run_out_the_clock()
    assert topic.match.move_count == 0
    assert "paused" in forum[1].say(fox, "/board").text

    telegram.reopen_topic(topic.place, topic.topic)
    topic.rest()
    assert topic.match.unshown_since is None and offers_the_open_throw(topic)
    assert "🎲" in topic.throw().text


def test_a_match_in_a_deleted_topic_goes_on_in_the_general_one(forum, telegram, fox, crane):
    forum[0].start_dice(fox, crane)
    telegram.delete_topic(forum[0].place, forum[0].topic)
    general = GroupChat(telegram, forum[0].place, [fox, crane])
    assert offers_the_open_throw(general, general.say(fox, "/board"))
    assert "🎲" in general.throw().text


def test_an_anonymous_admin_gives_admin_commands_but_gets_no_seat(chat, fox, crane, carp):
    assert "anonymously" in chat.say(carp, "/dice", anonymous=True).text
    chat.start_dice(fox, crane)
    assert "anonymously" in chat.say(carp, "/join", anonymous=True).text
    assert "Settings" in chat.say(carp, "/settings", anonymous=True).text
    chat.tap(carp, "🎲", on=chat.say(carp, "/cancel", anonymous=True))

    assert chat.match.reason == "cancelled"
    assert set(Player.objects.values_list("name", flat=True)) == {"Fox", "Crane"}


@pytest.mark.parametrize("announce", [True, False])
@pytest.mark.postgresql
def test_match_points_and_settings_follow_into_a_supergroup(bot, telegram, players, announce):
    fox, crane, *_ = players
    chat = GroupChat(telegram, telegram.add_group("Small", players, kind="group"), players)
    chat.start_dragon(fox, crane)
    chat.skip_first_turns()
    chat.resign(fox)
    chat.start_dice(fox, crane)
    Group.objects.update(dice_clock=60)
    match = chat.match

    new = GroupChat(telegram, telegram.upgrade(chat.place, announce=announce), players)
    if not announce:
        new.say(fox, "/points")
        GroupChat.run_out_the_clock(chat)
    new.rest()
    new.throw()
    new.skip_to_result()

    group = Group.objects.get()
    assert (new.match.pk, group.chat_id, group.dice_clock) == (match.pk, new.place.id, 60)
    assert points.balances(group)[match.seated[0].player_id] == new.match.seated[0].points - 10


def test_the_match_waits_while_the_bot_is_removed(chat, telegram, fox, crane):
    chat.start_dice(fox, crane)
    telegram.remove_bot(chat.place)
    chat.rest()
    chat.run_out_the_clock()
    assert chat.match.move_count == 0

    telegram.add_bot(chat.place)
    chat.rest()
    assert chat.match.unreachable_since is None and offers_the_open_throw(chat)
    assert "🎲" in chat.throw().text


def test_without_photos_both_games_go_on_in_text(chat, telegram, fox, crane):
    chat.start_dice(fox, crane)
    telegram.forbid_photos(chat.place)
    chat.say(fox, "/board")
    chat.finish_dice()
    chat.start_dragon(fox, crane)
    chat.play_turn()

    assert not any(message.photo for message in chat.messages(fox) + chat.messages(crane))
    assert "5 #T .  #F .  #E .  #M .  #W" in chat.board.text
    assert "Your hand" in chat.panel(chat.mover).text


def test_a_player_who_leaves_the_group_leaves_the_table_and_resigns(chat, telegram, fox, crane):
    chat.start_dice(fox, crane)
    dice = chat.match
    chat.start_dragon(fox, crane)
    chat.skip_first_turns()
    telegram.leave(crane, chat.place)
    chat.rest()

    assert record_of(chat.match)["result"] == {"reason": "resign", "points": [10, -10]}
    assert dice.seats.get(number=1).left


def test_a_new_name_shows_from_the_players_next_move(chat, telegram, fox, crane):
    chat.start_dice(fox, crane)
    telegram.rename(chat.mover, "Heron")
    chat.throw()
    assert "Heron" in chat.board.text


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ('<a href="x">&amp;</a> *_`', '<a href="x">&amp;</a> *_`'),
        ("%(name)s {0} 🦊", "%(name)s {0} 🦊"),
        ("\u202eשועל", "\u2068שועל\u2069"),
        ("/leave @everyone", "/\u2060leave @\u2060everyone"),
        ("W" * 128, "W" * 31 + "…"),
    ],
)
@pytest.mark.postgresql
def test_names_stay_text(chat, telegram, fox, crane, name, shown):
    telegram.rename(fox, name)
    chat.start_dragon(fox, crane)
    chat.skip_first_turns()
    chat.tap(fox, "Resign")
    question = chat.panel(fox)
    assert shown in question.text and shown in question.button("Yes").text
    chat.tap(fox, "Yes", on=question)

    for message in (chat.board, chat.say(crane, "/points"), chat.say(fox, "/stats")):
        assert shown in message.text
        assert {e.type.removeprefix("expandable_") for e in message.entities} <= {
            "bold",
            "italic",
            "code",
            "blockquote",
        }
    assert chat.match.status == Status.FINISHED and verify(record_of(chat.match))

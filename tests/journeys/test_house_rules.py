"""What a group's owner can lay down."""

from core.models import Case, Match
from tests.journeys.chat import GroupChat


def test_an_admin_can_dispute_a_match_that_others_played(chat, fox, crane, tiger, carp):
    chat.start_dice(fox, crane)
    number = chat.match.pk
    assert "group's admins" in chat.say(tiger, f"/dispute {number}").text
    assert "no match" in chat.private(carp).say(carp, f"/dispute {number}").text

    chat.tap(carp, "whole match", on=chat.say(carp, "/dispute"))
    chat.tap(carp, "Cheating", on=chat.messages()[-1])
    case = Case.objects.get()
    assert (case.match_id, case.player.telegram_id) == (number, carp.id)
    chat.tap(carp, "Yes", on=chat.say(carp, "/forgetme"))
    assert f"case {case.pk} to be decided" in chat.messages()[-1].text


def test_one_topic_only_covers_every_reply_but_what_must_still_work(
    bot, telegram, players, fox, crane, carp
):
    forum = telegram.add_group("Forum", players, admins=[carp], kind="forum")
    games, old, talk = (
        GroupChat(telegram, forum, players, telegram.add_topic(forum, name))
        for name in ("Games", "Old", "Talk")
    )
    old.start_dice(fox, crane)
    welcome = talk.say(fox, "/start")
    games.tap(carp, data="set:topic:this", on=games.say(carp, "/settings"))

    link = f"https://t.me/c/{str(forum.id).removeprefix('-100')}/{games.topic}"
    for command in ("/points", "/rules", "/dragon", "/board"):
        refusal = talk.say(fox, command)
        assert "another topic" in refusal.text
        assert [button.url for button in refusal.buttons] == [link]
    assert "another topic" in talk.tap(crane, data="open:dragon", on=welcome).text
    assert talk.say(fox, "/weather") is None
    assert Match.objects.count() == 1

    assert "another topic" in old.say(fox, "/top").text
    old.say(old.mover, "/roll")
    assert old.match.move_count > 0

    talk.tap(carp, data="set:topic:any", on=talk.say(carp, "/settings"))
    assert "another topic" not in talk.say(fox, "/points").text


def test_the_highest_rate_holds_for_commands_buttons_rematches_and_the_default(chat, fox, carp):
    chat.say(fox, "/dice 500")
    chat.say(fox, "/cancel")
    closed = chat.board
    settings = chat.say(carp, "/settings")
    chat.tap(carp, data="set:highest:5", on=settings)
    assert "out of date" in chat.tap(carp, data="set:rate:10", on=settings).text

    assert "admins allow a rate of at most 5. Example: /dice 5" in chat.say(fox, "/dice 6").text
    assert "at most 5" in chat.tap(fox, data="open:dragon::full:1000", on=closed).text
    assert "from 1 to 5.\nThe highest rate is set by" in chat.say(fox, "/rates").text
    chat.tap(fox, "Open again", on=closed)
    chat.say(fox, "/dragon")
    assert [match.rate for match in Match.objects.order_by("pk")] == [500, 5, 5]


def test_an_admin_bars_by_reply_and_lifts_it_by_button(chat, telegram, fox, crane, carp):
    chat.say(fox, "/dice")
    chat.tap(crane, "Join")
    said = telegram.say(crane, chat.place, "hello")
    assert "Only the group's admins" in chat.say(fox, "/bar", reply_to=said).text
    assert "Crane is barred" in chat.say(carp, "/bar", reply_to=said).text
    assert len(chat.match.seated) == 1
    assert "barred you" in chat.tap(crane, "Join").text
    assert "may not play" in chat.say(fox, "/dragon", reply_to=said).text

    barred = chat.say(carp, "/unbar")
    assert "Only the group's admins" in chat.tap(crane, "Crane", on=barred).text
    chat.tap(carp, "Crane", on=barred)
    assert "You have a seat" in chat.tap(crane, "Join").text
    chat.tap(carp, "Crane", on=chat.say(carp, "/bar"))
    assert len(chat.match.seated) == 1

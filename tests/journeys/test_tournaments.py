"""Tournaments as a group plays them. Their rules are tested in tests/core/competitions."""

from datetime import timedelta

import pytest
from django.utils import timezone

from bot.messages import tournaments
from bot.models import TournamentMessage
from core.competitions.tournaments import entries
from core.models import Tournament
from tests.core.competitions.tournaments.factories import stay_away, work
from tests.journeys.chat import GroupChat


@pytest.fixture(autouse=True)
def no_gaps(monkeypatch):
    for gap in ("ENTRIES_GAP", "RESULTS_GAP"):
        monkeypatch.setattr(f"bot.delivery.jobs.tournament.{gap}", timedelta(0))


def settle(chat):
    work(Tournament.objects.get())
    chat.wait_for(lambda: not tournaments.behind(timezone.now()).exists())
    chat.rest()


def post(chat):
    settle(chat)
    (only,) = [message for message in chat.messages() if "🏆" in message.text and message.photo]
    return only


def follow(chat, member, label):
    """Taps a button that leads to private chat, and returns the bot's answer there."""
    chat.telegram.follow(member, chat.tap(member, label, on=post(chat)).url)
    chat.rest()
    return chat.private(member).messages()[-1]


def open_and_join(chat, admin, members, words="knockout quick"):
    chat.say(admin, f"/tournament {words}")
    for member in members:
        assert "You are in!" in follow(chat, member, "Join").text


def start(chat, admin, members, words="knockout quick"):
    open_and_join(chat, admin, members, words)
    chat.tap(admin, "Start", on=post(chat))
    settle(chat)


def last_words(chat, member):
    return [message.text for message in chat.private(member).messages()]


@pytest.mark.postgresql
def test_a_knockout_from_its_opening_to_the_roll_of_champions(chat, fox, crane, tiger, carp):
    assert "admins" in chat.say(fox, "/tournament knockout").text
    open_and_join(chat, carp, [fox, crane, tiger])
    first = post(chat)
    assert "3 of at most 64" in first.text
    assert "admins" in chat.tap(fox, "Start", on=first).text
    chat.tap(carp, "Start", on=first)
    settle(chat)
    assert any("Semi-finals. Your duel has begun" in text for text in last_words(chat, crane))

    offered, private = follow(chat, carp, "Watch"), chat.private(carp)
    private.tap(carp, "Crane – Tiger", on=offered)
    board = private.messages()[-1]
    assert board.photo
    assert all(button.url or button.data.startswith("watch:") for button in board.buttons)

    chat.private(crane).tap(crane, "Leave", on=follow(chat, crane, "Leave"))
    assert "Final" in post(chat).text
    chat.telegram.leave(fox, chat.place)
    chat.rest()
    assert (post(chat).id, list(post(chat).buttons)) == (first.id, [])
    assert "Champion: Tiger" in post(chat).text
    lines = [message.text for message in chat.messages() if message.id > first.id]
    assert [line[0] for line in lines] == ["⚔", "⚔", "🏆"]
    assert "Tiger · Knockout" in chat.say(carp, "/champions").text
    assert not TournamentMessage.objects.exists()


def test_the_player_who_is_there_claims_a_no_show(chat, fox, crane, tiger, carp):
    start(chat, carp, [fox, crane, tiger])
    match = entries.playing(Tournament.objects.get()).get().match
    there = [crane, tiger][1 - match.turn_seat]
    stay_away(match)
    settle(chat)
    assert f"waits for {there.name} to claim the win" in post(chat).text
    private = chat.private(there)
    call = next(message for message in private.messages() if "did not turn up" in message.text)
    private.tap(there, "I am here", on=call)
    assert "Final" in post(chat).text
    assert "you win by walkover.\nYour next duel" in chat.telegram.current(call).text


def test_a_typed_time_is_shown_back_and_opens_nothing_until_an_admin_agrees(chat, fox, carp):
    dropped = chat.say(carp, "/tournament knockout 9am")
    chat.tap(carp, "Never mind", on=dropped)
    question = chat.say(carp, "/tournament knockout quick 2m tomorrow night at 8")
    assert "day) 20:00, UTC time" in question.text
    assert "admins" in chat.tap(fox, "Open it", on=question).text
    assert not Tournament.objects.exists()
    chat.tap(carp, "Open it", on=question)
    cup = Tournament.objects.get()
    assert (cup.kind, cup.quick, cup.clock, cup.starts_at.hour) == ("knockout", True, 120, 20)
    assert f"{cup.starts_at:%Y-%m-%d (%A)} 20:00" in post(chat).text
    assert "not over yet" in chat.say(carp, "/tournament knockout 21:00").text


def test_the_picture_follows_an_upgrade_and_an_admin_cancels(bot, telegram, players, carp):
    basic = telegram.add_group("Old", players, admins=[carp], kind="group")
    chat = GroupChat(telegram, basic, players)
    start(chat, carp, players[:3], "league")
    chat = GroupChat(telegram, telegram.upgrade(chat.place), players)
    chat.rest()
    chat.tap(carp, "Manage", on=post(chat))
    chat.tap(carp, "Cancel", on=chat.messages()[-1])
    chat.tap(carp, "Cancel it", on=chat.messages()[-1])
    assert "Cancelled, with no champion" in post(chat).text


def test_the_command_alone_brings_the_picture_down_and_a_deleted_one_comes_back(chat, fox, carp):
    assert "No tournament" in chat.say(fox, "/tournament").text
    chat.say(carp, "/tournament league 1d")
    first = post(chat)
    chat.say(fox, "/tournament")
    assert post(chat).id > first.id
    link = chat.tap(fox, "Join", on=post(chat)).url
    chat.telegram.delete(post(chat))
    chat.telegram.follow(fox, link)
    chat.rest()
    assert "1 of at most 16" in post(chat).text


def test_blocking_the_bot_gives_up_a_place(chat, fox, carp):
    open_and_join(chat, carp, [fox])
    chat.telegram.block(fox)
    chat.rest()
    assert "0 of at most 64" in post(chat).text


def test_where_photos_are_forbidden_the_table_is_in_words(chat, fox, crane, tiger, carp):
    start(chat, carp, [fox, crane, tiger], "league")
    chat.place.photos_allowed = False
    chat.say(fox, "/tournament")
    settle(chat)
    assert "1. Fox · 0" in chat.messages()[-1].text

"""Challenging by username or mention, and what is kept to that end."""

import pytest

from core.models import Match, Player, SeenMember


@pytest.fixture
def players(telegram):
    usernames = {"Fox": "red_fox", "Crane": "Tall_Crane", "Tiger": None, "Carp": "old_carp"}
    return [telegram.add_user(name, username=username) for name, username in usernames.items()]


@pytest.mark.postgresql
def test_a_member_can_be_challenged_by_username_once_seen(chat, fox, crane):
    assert "as a reply" in chat.say(fox, "/dragon @tall_crane").text
    chat.say(crane, "/help")
    assert not Player.objects.filter(telegram_id=crane.id).exists()
    assert "one person" in chat.say(fox, "/dragon @tall_crane @red_fox").text
    assert "not both" in chat.say(fox, "/dragon @tall_crane easy").text
    assert "a bot" in chat.say(fox, f"/dragon @{chat.telegram.bot.username}").text
    assert not Match.objects.exists()

    chat.say(fox, "/dragon 12h ＠TALL_crane, quick")
    assert (chat.match.challenged.telegram_id, chat.match.clock) == (crane.id, 12 * 3600)
    chat.tap(crane, "Join")
    assert [str(seat) for seat in chat.match.seated] == ["Fox", "Crane"]


def test_being_forgotten_takes_the_username_along(chat, fox, crane):
    chat.tap(crane, "Yes", on=chat.say(crane, "/forgetme"))
    assert not SeenMember.objects.filter(telegram_id=crane.id).exists()
    assert "not seen" in chat.say(fox, "/dragon @tall_crane").text


def test_a_mention_without_a_username_challenges_and_a_username_bars(chat, fox, tiger, carp):
    chat.say(fox, "/dragon Tiger 50", mentions=tiger)
    assert (chat.match.challenged.telegram_id, chat.match.rate) == (tiger.id, 50)
    assert "Fox is barred" in chat.say(carp, "/bar @Red_Fox").text
    assert not chat.match.is_open
    assert "no longer barred" in chat.say(carp, "/unbar @red_fox").text

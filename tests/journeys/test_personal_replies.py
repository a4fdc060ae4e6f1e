"""What one member looks up, or is refused, does not fill the group."""

from datetime import timedelta

import pytest
from django.utils import timezone

from bot.dispatch import routes
from bot.features.help import menu
from bot.models import Prompt

LOOKUPS = ("/start", "/help", "/rules", "/stats", "/games", "/rates", "/privacy")


@pytest.fixture
def chat(chat, telegram):
    telegram.driven.run(menu.register(telegram.driven.client, routes.personal_commands()))
    return chat


def let_time_pass(chat):
    Prompt.objects.update(expires_at=timezone.now())
    chat.rest()


def test_a_lookup_from_the_menu_and_its_answer_are_seen_by_no_one_else(chat, telegram, fox, crane):
    listed = {f"/{each['command']}" for each in telegram.menu(chat.place, fox)} & set(LOOKUPS)
    assert "/help" in listed
    assert all(chat.say(fox, command).receiver is fox for command in listed)
    assert not telegram.messages(chat.place, crane)
    assert not chat.say(fox, "/dice").receiver


@pytest.mark.postgresql
def test_a_bot_that_is_an_admin_sends_every_lookup_and_refusal_to_the_asker(chat, telegram, fox):
    telegram.add_bot(chat.place, admin=True)
    assert all(chat.say(fox, command).receiver is fox for command in (*LOOKUPS, "/roll", "/dice x"))
    assert not chat.messages()


@pytest.mark.parametrize("support", ["honoured", "ignored", "refused"])
def test_what_cannot_go_to_the_asker_alone_is_cleared_away(chat, telegram, fox, support):
    telegram.ephemeral.support = support
    standings = chat.say(fox, "/points")
    refusals = [chat.say(fox, command) for command in ("/roll", "/dice x")]
    assert chat.messages() == [standings, *refusals]
    tries = [c for c in telegram.calls("send") if "ephemeral_message_parameters" in c.params]
    assert len(tries) == 1

    let_time_pass(chat)
    assert chat.messages() == [standings]


def test_a_button_of_the_groups_opens_pages_for_the_tapper_that_turn_in_place(chat, telegram, fox):
    shared = chat.say(fox, "/points")
    chat.tap(fox, on=shared, data="rules:dice:1")
    _, first = chat.messages(fox)
    chat.tap(fox, "The bank", on=first)

    assert chat.messages() == [shared] and chat.messages(fox) == [shared, telegram.current(first)]
    assert "2/" in telegram.current(first).text and telegram.current(first).photo != first.photo


def test_the_menu_is_walked_in_one_message_that_only_its_asker_sees(chat, telegram, fox, crane):
    home = chat.say(fox, "/help")
    for page in ("more", "rates", "home", "standings", "stats"):
        before = telegram.current(home)
        chat.tap(fox, on=before, data=f"menu:{page}")
        assert chat.messages(fox) == [telegram.current(home)] != [before]
    assert not telegram.messages(chat.place, crane)


def test_a_page_that_cannot_be_edited_is_sent_again_to_its_reader_alone(chat, telegram, fox):
    shared = chat.say(fox, "/points")
    chat.tap(fox, on=shared, data="rules:dice:1")
    telegram.ephemeral.edit_takes_upload = False
    chat.tap(fox, "The bank", on=chat.messages(fox)[-1])
    assert "2/" in chat.messages(fox)[-1].text and chat.messages() == [shared]


def test_public_pages_stay_for_as_long_as_they_are_turned(chat, telegram, fox):
    telegram.ephemeral.support = "refused"
    first = chat.say(fox, "/rules dice")
    Prompt.objects.update(expires_at=timezone.now() + timedelta(minutes=1))
    chat.tap(fox, "The bank", on=first)
    [second] = chat.messages()
    assert second.id == first.id and "2/" in second.text
    assert Prompt.objects.get().expires_at > timezone.now() + timedelta(minutes=4)
    let_time_pass(chat)
    assert not chat.messages()


def test_an_ephemeral_command_allows_an_ephemeral_answer_for_15_seconds_only(chat, telegram, fox):
    telegram.say(fox, chat.place, "/help")
    telegram.skip(16)
    chat.rest()
    assert [call.status for call in telegram.calls("send")] == [400, 200]
    assert len(chat.messages()) == 1


def test_an_anonymous_admin_is_answered_in_public(chat, carp):
    assert not chat.say(carp, "/help", anonymous=True).receiver

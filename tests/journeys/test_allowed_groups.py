"""A bot that its operator keeps to chosen groups."""

from io import StringIO

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command

from admin_site import environment
from core.models import Group, Match, Tournament
from tests.journeys import test_tournaments as tournaments
from tests.journeys.chat import GroupChat

REFUSAL = "chosen groups only"
ELSEWHERE = frozenset({-1})
no_gaps = tournaments.no_gaps


def test_another_group_is_told_its_id_and_members_play_on_in_private(chat, telegram, settings, fox):
    settings.ALLOWED_GROUPS = frozenset({chat.place.id})
    other = GroupChat(telegram, telegram.add_group("Strangers", [fox]), [fox])
    telegram.remove_bot(other.place)
    telegram.add_bot(other.place)
    other.rest()
    for told in (other.messages()[-1], other.say(fox, "/dice"), other.say(fox, "/rules")):
        assert REFUSAL in told.text and str(other.place.id) in told.text
    assert other.say(fox, "/weather") is None
    assert REFUSAL not in other.say(fox, "/privacy").text
    assert not Match.objects.exists()

    chat.say(fox, "/dice")
    chat.private(fox).say(fox, "/dragon easy")
    assert Match.objects.count() == 2


def test_a_group_taken_off_the_list_finishes_its_match_and_opens_no_other(
    chat, settings, fox, crane, tiger
):
    chat.start_dice(fox, crane)
    settings.ALLOWED_GROUPS = ELSEWHERE
    assert REFUSAL in chat.say(tiger, "/dragon").text
    chat.skip_to_result()
    assert REFUSAL in chat.tap(fox, data=f"rematch:{chat.match.pk}").text
    assert REFUSAL not in chat.say(fox, "/dispute").text
    assert Match.objects.count() == 1


def test_a_group_taken_off_the_list_keeps_its_tournament_but_its_players_lose_find(
    chat, settings, fox, crane, tiger, carp
):
    tournaments.start(chat, carp, [fox, crane, tiger])
    settings.ALLOWED_GROUPS = ELSEWHERE
    offered = tournaments.follow(chat, carp, "Watch")
    assert "Crane – Tiger" in [button.text for button in offered.buttons]
    assert REFUSAL in chat.say(carp, "/tournament league").text
    assert Tournament.objects.get().status == Tournament.Status.RUNNING

    duels = Match.objects.count()
    assert "ask a member to invite you" in chat.private(carp).say(carp, "/find").text
    assert Match.objects.count() == duels


def test_a_listed_group_stays_allowed_as_a_supergroup(bot, telegram, settings, fox):
    old = GroupChat(telegram, telegram.add_group("Friends", [fox], kind="group"), [fox])
    settings.ALLOWED_GROUPS = frozenset({old.place.id})
    old.say(fox, "/points")
    new = GroupChat(telegram, telegram.upgrade(old.place), [fox])
    new.say(fox, "/dice")
    assert new.match.is_open
    assert not any(REFUSAL in (message.text or "") for message in new.messages())


@pytest.mark.django_db(transaction=True)
def test_doctor_names_new_ids_and_those_that_the_bot_has_never_met(settings):
    Group.objects.create(chat_id=-1002, former_chat_id=-2)
    settings.ALLOWED_GROUPS = frozenset({-2, -3})
    said = StringIO()
    with pytest.raises(CommandError):
        call_command("doctor", stdout=said)
    assert "lists 2. -2 is now -1002. The bot has not met -3." in said.getvalue()


@pytest.mark.parametrize("typed", ["-1001,-2", "-1001, -2,", "-1001 -2", "[-1001; \u22122]"])
def test_the_list_is_read_as_people_type_it(monkeypatch, typed):
    monkeypatch.setenv("ALLOWED_GROUPS", typed)
    assert environment.allowed_groups() == {-1001, -2}


@pytest.mark.parametrize("typed", ["1001", "@friends", "-1001-2", ",", "-" + "9" * 30])
def test_a_mistyped_list_stops_the_start_and_lets_no_one_in(monkeypatch, typed):
    monkeypatch.setenv("ALLOWED_GROUPS", typed)
    with pytest.raises(ImproperlyConfigured, match="minus sign"):
        environment.allowed_groups()

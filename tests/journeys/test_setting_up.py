"""A group's admin arranges things without typing."""

from datetime import timedelta

import pytest
from django.utils import timezone

from core.competitions.tournaments import schedule
from core.matches.direct_duels import start_duel
from core.models import Notice, Player, Season, Tournament
from tests.core.competitions.tournaments.factories import QUICK, abort, later, person, work
from tests.journeys.chat import GroupChat
from tests.journeys.test_tournaments import follow, last_words, no_gaps, open_and_join, post, settle

__all__ = ["no_gaps"]


@pytest.fixture
def chat(bot, telegram, players, carp):
    """One that the bot has just joined and greeted."""
    place = telegram.add_group("Friends", players, admins=[carp], with_bot=False)
    telegram.add_bot(place, carp)
    chat = GroupChat(telegram, place, players)
    chat.rest()
    return chat


def taps(chat, member, message, *labels):
    for label in labels:
        chat.tap(member, label, on=chat.telegram.current(message))
    return chat.telegram.current(message)


def newest(chat, member):
    return chat.messages(member)[-1]


def set_up(chat, member):
    chat.tap(member, "Set up", on=chat.messages()[0])
    return newest(chat, member)


def test_set_up_is_for_admins_and_leads_to_the_settings_and_a_season(chat, fox, carp):
    panel = set_up(chat, carp)
    assert "admins" in chat.tap(fox, "Set up", on=chat.messages()[0]).text
    assert "Time zone: Tokyo" in taps(chat, carp, panel, "Time zone", "Tokyo").text
    draft = taps(chat, carp, set_up(chat, carp), "New season", "30 days")
    assert "✓ 30 days" in [button.text for button in draft.buttons]
    taps(chat, carp, draft, "Start")
    assert Season.objects.get().status == "running"
    assert "Last day" in taps(chat, carp, set_up(chat, carp), "New season").text


@pytest.mark.parametrize("command", ["/season", "/tournament"])
def test_the_command_alone_offers_a_new_one_to_an_admin_only(chat, fox, carp, command):
    for member, offered in ((fox, 0), (carp, 1)):
        chat.say(member, command)
        assert len(list(newest(chat, member).buttons)) == offered


def test_two_taps_open_a_quick_knockout(chat, carp):
    taps(chat, carp, set_up(chat, carp), "New tournament", "Open it")
    cup = Tournament.objects.get()
    assert (cup.kind, cup.quick, cup.starts_at, cup.is_weekly) == ("knockout", True, None, False)
    assert "0 of at most 64" in post(chat).text


def test_a_weekly_league_is_made_moved_reminded_of_and_skipped(chat, fox, carp):
    form = taps(chat, carp, set_up(chat, carp), "New tournament", "League", "Full game", "⏱")
    form = taps(chat, carp, form, "3 min", "Every week", "Tomorrow", "✓ :00", ":30", "20:30")
    taps(chat, carp, form, "Open it")
    cup, tomorrow = Tournament.objects.get(), timezone.localdate() + timedelta(days=1)
    assert (cup.kind, cup.quick, cup.clock) == ("league", False, 180)
    assert f"{tomorrow} ({tomorrow:%A}) 20:30" in post(chat).text
    assert f"Every {tomorrow:%A} at 20:30" in post(chat).text
    follow(chat, fox, "Join")

    assert "admins" in chat.tap(fox, "Manage", on=post(chat)).text
    chat.tap(carp, "Manage", on=post(chat))
    taps(chat, carp, newest(chat, carp), "Start time", "In 30 min")
    assert "has a new starting time" in last_words(chat, fox)[-1]
    with later(timedelta(minutes=21)):
        work(cup)
    chat.rest()
    assert "Your duels will begin here" in last_words(chat, fox)[-1]

    chat.tap(carp, "Manage", on=post(chat))
    taps(chat, carp, newest(chat, carp), "Cancel", "this week only")
    following = f"{tomorrow + timedelta(weeks=1)} ({tomorrow:%A}) 20:30"
    chat.wait_for(lambda: any(following in message.text for message in chat.messages()))
    chat.tap(carp, "Manage", on=next(m for m in chat.messages() if following in m.text))
    assert "Every" not in taps(chat, carp, newest(chat, carp), "Stop repeating").text


def test_the_group_is_reminded_of_one_that_has_long_been_open(chat, fox, carp):
    taps(chat, carp, chat.say(carp, "/tournament knockout in 10 minutes"), "Open it")
    Tournament.objects.update(opened_at=timezone.now() - timedelta(days=1), due_at=timezone.now())
    settle(chat)
    call = newest(chat, fox)
    assert (
        "Knockout" in call.text and "starts in" in call.text and chat.tap(fox, "Join", on=call).url
    )


def test_news_of_a_start_that_has_moved_again_is_dropped(chat, fox, carp):
    open_and_join(chat, carp, [fox])
    for hours in (1, 2):
        schedule.move(Tournament.objects.get().pk, True, timezone.now() + timedelta(hours=hours))
    chat.rest()
    assert sum("new starting time" in text for text in last_words(chat, fox)) == 1
    assert not Notice.objects.exists()


def test_a_button_of_an_earlier_release_opens_and_forged_ones_do_not(chat, carp):
    panel, wish = set_up(chat, carp), "knockout:1:90:0:0"
    for forged in (
        "plan:show:darts:1:90:0:0",
        f"plan:show:league:1:90:{10**16}:0",
        f"plan:when:{wish}:day:1:0",
        f"plan:when:{wish}:in:{10**16}",
        f"plan:when:{wish}:days:99",
        "manage:7",
    ):
        assert "out of date" in chat.tap(carp, data=forged, on=panel).text, forged
    start = int(timezone.now().timestamp()) + 3600
    chat.tap(carp, data=f"cup:open:league:0:120:{start}", on=panel)
    assert Tournament.objects.get().starts_at.timestamp() == start


def test_the_group_is_told_once_why_a_pairing_waits(chat, fox, crane, tiger, carp):
    open_and_join(chat, carp, [fox, crane, tiger])
    other = start_duel(Player.objects.get(telegram_id=crane.id), person(9), QUICK)
    chat.tap(carp, "Start", on=post(chat))
    why = "Crane – Tiger waits for Crane to finish another duel"
    assert why in post(chat).text
    Tournament.objects.update(due_at=timezone.now())
    settle(chat)
    assert sum(why in message.text for message in chat.messages() if not message.photo) == 1
    abort(other, 9)
    Tournament.objects.update(due_at=timezone.now())
    assert "waits" not in post(chat).text

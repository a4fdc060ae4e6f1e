import pytest
from django.utils import timezone

from core import tasks
from core.models import Season, SeasonMatch


def leader(chat):
    return max(chat.match.seated, key=lambda seat: seat.points)


def play_to_a_lead(chat, *players):
    """The dice may leave them level, which crowns no one. Such a match uses none of the three."""
    while True:
        chat.start_dice(*players)
        chat.skip_to_result()
        if leader(chat).points:
            return
        SeasonMatch.objects.all().delete()


@pytest.mark.postgresql
def test_an_admin_runs_a_season_from_its_draft_to_the_roll_of_champions(chat, fox, crane, carp):
    assert "Only the group's admins" in chat.say(fox, "/season Cup").text
    assert "no season yet" in chat.say(fox, "/top season").text
    draft = chat.say(carp, "/season <Winter> Cup dragon")
    assert "Only the group's admins" in chat.tap(fox, "Start", on=draft).text
    for choice in ("🎲", "7 days", "Start"):
        chat.tap(carp, choice, on=draft)
    rules = chat.say(fox, "/season").text
    assert rules.startswith("🏁 <Winter> Cup\nChinchirorin\nLast day") and "first 3 a day" in rules

    play_to_a_lead(chat, fox, crane)
    best = leader(chat)
    line = f"🥇 {best}  +{best.points}"
    assert line in chat.say(fox, "/top SEASON").text

    Season.objects.update(ends_at=timezone.now())
    for _ in range(2):
        tasks.end_seasons()
        chat.rest()
    (podium,) = [message for message in chat.messages() if "Cup is over" in message.text]
    assert podium.photo and line in podium.text
    assert f"{best} · +{best.points} · <Winter> Cup" in chat.say(crane, "/champions").text


def test_top_takes_words_and_buttons_and_the_groups_time_zone(chat, telegram, fox, crane, carp):
    play_to_a_lead(chat, fox, crane)
    assert "Time zone: Asia/Kathmandu" in chat.say(carp, "/settings kathmandu").text
    assert "no time zone" in chat.say(carp, "/settings Atlantis").text
    assert "do not understand “year”" in chat.say(fox, "/top year").text

    top = chat.say(fox, "/top tháng này dragon")
    assert top.photo and top.text.startswith("This month · Five Elements Dragon\nSince ")
    assert "Asia/Kathmandu time" in top.text and "No points have moved" in top.text
    chat.tap(crane, "🎲", on=top)
    assert f"🥇 {leader(chat)}" in telegram.current(top).text

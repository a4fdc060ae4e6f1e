import pytest
from django.core.exceptions import PermissionDenied, ValidationError

from admin_site.parts.wording import moment, page_url
from core.games.policy import Terms
from core.matches import opening
from core.models import AuditEntry, Group
from core.models.locks import locked_match
from core.moderation import group_settings, reversals
from core.people import groups, players
from tests.admin_site.pages import opened
from tests.admin_site.tables import play_on, start_match

LIST = "/admin/core/group/"
AS_STORED = {
    "language": "en",
    "dice_clock": 30,
    "dragon_clock": 90,
    "plays_dice": "on",
    "plays_dragon": "on",
    "reason": "Their owner asked.",
}


def listed(client, **query):
    return list(client.get(LIST, query).context["cl"].result_list)


def form(client, group, **changes):
    return opened(client, page_url(group, "settings"), **AS_STORED | changes)


def save(client, group, **changes):
    return client.post(page_url(group, "settings"), form(client, group, **changes))


def changes_logged():
    return AuditEntry.objects.filter(action="group_settings_changed")


def test_a_group_shows_its_matches_players_and_last_play(as_admin, den, pond):
    play_on(start_match(den))
    last = play_on(start_match(den))
    with locked_match(last.pk) as match:
        reversals.void(match)
    opening.open_table(den, players.meet_player(3, "Carp", "en"), "carp", Terms(last.game))

    shown = {group: group.activity for group in listed(as_admin)}

    assert shown == {den: (2, 2, last.ended_at), pond: (0, 0, None)}
    assert moment(last.ended_at) in as_admin.get(LIST).text
    assert ("Players", "2") in as_admin.get(page_url(den)).context["facts"]


def test_private_chats_are_listed_apart_and_have_no_settings(as_admin, den):
    private = groups.meet_group(7_000_000_001, "", True, "en")

    assert listed(as_admin) == [den]
    assert listed(as_admin, private__exact=1) == listed(as_admin, q="7000000001") == [private]
    assert "Change its settings" not in as_admin.get(page_url(private)).text
    assert as_admin.get(page_url(private, "settings")).status_code == 404


def test_settings_sent_twice_are_saved_and_logged_once(as_admin, owl, den):
    wanted = {"language": "ja", "default_rate": 50, "dice_clock": 60, "time_zone": "ho chi minh"}
    sent = form(as_admin, den, **wanted, plays_dragon="")

    for _ in range(2):
        assert as_admin.post(page_url(den, "settings"), sent).url == page_url(den)

    den.refresh_from_db()
    assert (den.language, den.default_rate, den.dice_clock) == ("ja", 50, 60)
    assert (den.time_zone, den.plays_dice, den.plays_dragon) == ("Asia/Ho_Chi_Minh", True, False)
    entry = changes_logged().get()
    assert (entry.actor, entry.reason) == (owl, "Their owner asked.")
    assert len(entry.details["changes"]) == 5
    assert "none → 50" in as_admin.get(page_url(entry)).text


def test_bad_settings_are_refused_with_the_cause(as_admin, den):
    before, filled = Group.objects.values().get(), form(as_admin, den)
    for changes, refusal in [
        ({"default_rate": 100, "highest_rate": 50}, "highest rate, which is 50."),
        ({"plays_dice": "", "plays_dragon": ""}, "Leave at least one game on."),
        ({"time_zone": "Atlantis"}, "No time zone has this name."),
        ({"dice_clock": 1}, "not one of the available choices"),
        ({"topic": 7}, "not one of the available choices"),
        ({"language": "vi", "reason": ""}, "Say why"),
        ({}, "its settings already"),
    ]:
        assert refusal in as_admin.post(page_url(den, "settings"), filled | changes).text
        assert Group.objects.values().get() == before, changes
    assert not changes_logged()


def test_a_form_is_refused_if_the_group_changed_a_setting_meanwhile(as_admin, den):
    sent = form(as_admin, den, language="vi")
    group_settings.configure(den, dice_clock=60)

    page = as_admin.post(page_url(den, "settings"), sent)

    assert "Changed meanwhile from “30 seconds” to “1 minute”" in page.text
    assert Group.objects.values_list("language", "dice_clock").get() == ("en", 60)


def test_a_topic_and_a_rate_that_are_no_longer_offered_can_be_kept(as_admin, den):
    Group.objects.update(topic=7, default_rate=37)
    save(as_admin, den, topic=7, default_rate=37, language="vi")
    assert Group.objects.values_list("topic", "default_rate", "language").get() == (7, 37, "vi")


@pytest.mark.parametrize(
    "wrong", [{"language": "xx"}, {"dragon_clock": 5}, {"highest_rate": 0}, {"time_zone": "Mars"}]
)
def test_core_refuses_what_no_page_offers(den, wrong):
    with pytest.raises(ValidationError):
        group_settings.configure(den, **wrong)


def test_a_moderator_cannot_change_settings(badger, den):
    with pytest.raises(PermissionDenied):
        group_settings.configure_as_staff(badger, den, "Mine.", language="ja")


def offered(client, term):
    return [
        each["text"] for each in client.get(f"{LIST}offered/", {"term": term}).json()["results"]
    ]


@pytest.mark.postgresql
def test_the_picker_tells_namesakes_apart_and_leaves_out_private_chats(as_admin, den):
    groups.meet_group(-5, "Fox Den", False, "en")
    groups.meet_group(7001, "", True, "en")
    Group.objects.create(chatless=True)
    namesakes = ["Fox Den (-1001234567890)", "Fox Den (-5)"]

    assert offered(as_admin, "") == ["Duels outside groups", *namesakes]
    assert offered(as_admin, "fox") == namesakes
    assert offered(as_admin, "outside") == ["Duels outside groups"]
    assert offered(as_admin, "7001") == ["Private chat (7001)"]


def test_a_groups_page_says_when_it_may_not_use_the_bot(as_admin, den, pond, settings):
    settings.ALLOWED_GROUPS = frozenset([den.chat_id])
    assert "not in ALLOWED_GROUPS" in as_admin.get(page_url(pond)).text
    assert "not in ALLOWED_GROUPS" not in as_admin.get(page_url(den)).text

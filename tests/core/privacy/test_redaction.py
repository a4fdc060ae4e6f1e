"""Others may name a player in a note, a reason or a message that has yet to be sent."""

import re

import pytest

from admin_site.models import Receipt
from bot.messages import queue
from bot.models import Prompt, QueuedMessage
from bot.ui.screen import Document, Screen, button
from bot.ui.text import fill, mention
from core.competitions import seasons
from core.competitions.tournaments import organising
from core.models import AuditEntry, GameName, Match, Sanction
from core.moderation import announcements, balances, group_settings, interventions, sanctions
from core.people import members
from core.people.players import meet_player
from core.privacy import erasure
from tests.core.competitions.tournaments import factories as tournaments
from tests.core.factories import admin, group, moderator, played, player
from tests.journeys.test_privacy import everything_stored

pytestmark = [pytest.mark.django_db, pytest.mark.postgresql]

WHY = "Fox asked"


def test_a_forgotten_name_leaves_the_reasons_for_their_matches_groups_and_competitions():
    otter, fox, den = admin(), player(0), group()
    interventions.cancel_match(otter, played(turns=0), WHY)
    cup = tournaments.opened(0)
    tournaments.join(cup, fox)
    organising.cancel_as_staff(otter, cup, WHY)
    season = seasons.start(den, seasons.draft(den, "Winter", [GameName.DRAGON], None, None).pk)
    seasons.cancel_as_staff(otter, season, WHY)
    group_settings.configure_as_staff(otter, den, WHY, only_admins_open=True)
    group_settings.configure_as_staff(otter, group(2), "Another Fox asked", only_admins_open=True)

    assert erasure.request(fox)

    reasons = AuditEntry.objects.exclude(reason="").order_by("pk").values_list("reason", flat=True)
    assert list(reasons) == [*["… asked"] * 4, "Another Fox asked"]


def test_a_forgotten_name_leaves_the_names_of_their_groups_seasons():
    played()
    drafts = [seasons.draft(group(n), "Fox Cup", [GameName.DRAGON], None, None) for n in (1, 2)]
    assert erasure.request(player(0))
    for draft in drafts:
        draft.refresh_from_db()
    assert [draft.name for draft in drafts] == ["… Cup", "Fox Cup"]


def called(name, username=None):
    """Fox, under another name."""
    return meet_player(70_001, name, "en", username)


def warn(whom, reason):
    penalty = sanctions.Penalty(Sanction.Kind.WARNING, whom, None)
    sanctions.impose(moderator(f"heron{Sanction.objects.count()}"), penalty, reason)


def reasons_left():
    """The audit log's copies are the same."""
    left = list(Sanction.objects.order_by("pk").values_list("reason", flat=True))
    logged = AuditEntry.objects.filter(action="player_warned").order_by("pk")
    assert [entry.reason for entry in logged] == left
    return left


@pytest.mark.parametrize(
    ("name", "written", "left"),
    [
        ("Minh Tran", "Minh Tran, MINH and tran's friend", "…, … and …'s friend"),
        ("Minh Tran", "@Red_Fox, red_fox or t.me/red_fox (70001)", "…, … or … (…)"),
        ("Minh Tran", "A transfer by @red_foxes, 700012", "A transfer by @red_foxes, 700012"),
        ("Nguyễn Văn Tho", "Văn Tho không thoả thuận", "… không thoả thuận"),
        ("An Le", "An left an open table", "… left an open table"),
        ("田中 太郎", "田中さんと田中太郎は同じ人", "…さんと…は同じ人"),
        ("🔥Fox🔥", "Fox stalls", "… stalls"),
        ("a.* (", "Stalls again", "Stalls again"),
    ],
)
def test_every_form_of_their_name_goes_and_no_other_word(name, written, left):
    fox = called(name, "red_fox")
    warn(fox, written)
    assert erasure.request(fox)
    assert reasons_left() == [left]


def test_names_and_usernames_that_they_have_since_changed_go_too():
    warn(called("Minh", "red_fox"), "Minh is red_fox")
    warn(called("Akira", "grey_fox"), "Akira was Minh, @grey_fox")
    assert erasure.request(called("Fox", ""))
    assert reasons_left() == ["… is …", "… was …, …"]
    assert "Minh" not in everything_stored()


def test_a_username_that_only_a_group_has_seen_goes_too():
    members.note_seen(group().chat_id, 70_001, "red_fox")
    warn(player(0), "red_fox stalls")
    assert erasure.request(player(0))
    assert reasons_left() == ["… stalls"]


@pytest.mark.parametrize(
    ("name", "username"), [("Minh keeps stalling", ""), ("keeps stalling", ""), ("Fox", "stalling")]
)
def test_taking_a_reasons_words_as_a_name_wipes_none_of_them(name, username):
    warn(called("Minh", ""), "Minh keeps stalling")
    members.note_seen(group().chat_id, 70_001, username)
    assert erasure.request(called(name, username))
    assert reasons_left() == ["… keeps stalling"]


def test_a_reason_that_is_only_their_name_goes_and_the_ban_stays():
    fox = called("Minh Tran")
    sanctions.impose(admin(), sanctions.Penalty(Sanction.Kind.BAN, fox, None), "Minh Tran")
    assert erasure.request(fox)
    assert "Minh" not in everything_stored()
    assert Sanction.objects.filter(reason="…", lifted_at=None, fingerprint__gt="").exists()


def test_their_name_leaves_announcements_to_their_groups_and_their_handles_leave_all():
    played()
    otter, fox = admin(), called("Fox", "red_fox")
    texts = {"en": "Fox (@red_fox) won", "ja": "Foxさんが優勝"}
    sent, draft, elsewhere = (announcements.save(otter, texts, "en", [group(n)]) for n in (1, 1, 2))
    announcements.start(otter, sent, "For Fox")
    assert erasure.request(fox)
    for each in (sent, draft, elsewhere):
        each.refresh_from_db()
    assert sent.texts == draft.texts == {"en": "… (…) won", "ja": "…さんが優勝"}
    assert elsewhere.texts == texts | {"en": "Fox (…) won"}
    assert AuditEntry.objects.get(action="announcement_started").reason == "For …"


def test_their_name_leaves_an_opponents_sanction_and_only_their_handles_leave_a_strangers():
    played()
    called("Fox", "red_fox")
    warn(player(1), "Insulted Fox")
    warn(player(2), "Insulted another Fox, @red_fox and 70001")
    assert erasure.request(player(0))
    assert reasons_left() == ["Insulted …", "Insulted another Fox, … and …"]


def test_nothing_that_waits_to_be_sent_or_shown_holds_their_name_or_id():
    # The factory's lucks are its players' ids.
    played().seats.update(luck="")
    Match.objects.update(salt="")
    fox, den = called("Fox <Red> & Co"), group()
    balances.correct(admin(), den, fox, player(1), 5, "Fox was overpaid")
    Receipt.objects.create(key="1", messages=[(25, f"{fox} is warned.")])
    Prompt.objects.create(chat_id=fox.telegram_id, message_id=1)
    queue.write(fox.telegram_id, Screen("Hello"), news=True)
    call = Screen(fill("<b>%(a)s</b> beat %(b)s & won", a=mention(player(1)), b=mention(fox)))
    queue.write(den.chat_id, call, news=True)
    queue.write(den.chat_id, Screen("Record", document=Document("a.json", b'["Fox"]')))
    asks = Screen(fill("<b>%(name)s</b> asks", name=fox.name), [[button("Fox", "bar", 1)]])
    queue.write(player(1).telegram_id, asks)
    queue.write(group(2).chat_id, Screen("Another Fox"))

    assert erasure.request(fox)

    assert list(QueuedMessage.objects.order_by("pk").values_list("text", flat=True)) == [
        '<b><a href="tg://user?id=70002">Crane</a></b> beat … &amp; won',
        "<b>…</b> asks",
        "Another Fox",
    ]
    stored = everything_stored().replace("Another Fox", "")
    assert not re.findall(r".{0,40}(?:Fox|(?<!\d)70001(?!\d)).{0,40}", stored)
    assert "… was overpaid" in stored

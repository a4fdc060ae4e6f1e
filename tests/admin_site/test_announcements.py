"""The pages for announcements. Their sending is in tests/journeys/test_announcements.py."""

from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.utils import timezone

from admin_site.parts.wording import page_url
from core.models import Announcement, AuditEntry, Group, Recipient
from core.moderation import announcements
from core.people import groups
from core.privacy import group_move
from tests.admin_site.pages import opened, said

LIST = "/admin/core/announcement/"
NEW = f"{LIST}new/"


def write(client, **filled):
    form = opened(client, NEW, **{"en": "Hello", "fallback": "en"} | filled)
    return client.post(NEW, form, follow=True)


def states():
    return dict(Recipient.objects.values_list("group__title", "state"))


@pytest.fixture
def draft(owl, den, pond):
    return announcements.save(owl, {"en": "Hello"}, "en", [den, pond])


def test_the_preview_says_who_gets_which_text_and_sends_nothing(as_admin, den, pond):
    Group.objects.filter(pk=pond.pk).update(language="vi")
    page = write(as_admin, en="<b>Hi</b>", ja="やあ", all_groups="on")

    assert "English: 2 groups, including 1 with no text in their own language" in page.text
    assert "&lt;b&gt;Hi&lt;/b&gt;" in page.text
    assert "<b>Hi</b>" not in page.text
    assert not announcements.waiting().exists()


def test_a_group_chosen_under_its_old_and_new_id_counts_once(as_admin, owl, draft, den, pond):
    group_move.move(den.chat_id, pond.chat_id)

    page = as_admin.get(page_url(draft))
    assert "Send to 1 group<" in page.text
    assert len(page.context["table"].rows) == 1
    announcements.start(owl, draft, "News")
    assert AuditEntry.objects.get(action="announcement_started").details == {"recipients": 1}
    announcements.settle(draft.recipients.first(), Recipient.State.SENT)
    assert "1 of 1 group<" in as_admin.get(LIST).text
    assert as_admin.get(page_url(draft)).context["progress"].counts == {"Sent": 1}


def test_a_draft_says_which_groups_have_removed_the_bot(as_admin, draft, den):
    groups.note_bot(den.chat_id, is_in=False)
    assert as_admin.get(page_url(draft)).text.count("The bot was removed") == 1


def test_private_chats_and_groups_off_the_list_cannot_be_chosen(as_admin, den, pond, settings):
    settings.ALLOWED_GROUPS = frozenset([den.chat_id])
    private = groups.meet_group(77, "Fox", True, "en")
    offered = as_admin.get(f"{LIST}groups/").json()["results"]
    assert [each["id"] for each in offered] == [den.pk]
    for group in (private, pond):
        assert "not a group that may use the bot" in write(as_admin, groups=[group.pk]).text

    write(as_admin, all_groups="on")
    assert states() == {"Fox Den": "chosen"}


@pytest.mark.parametrize(
    ("filled", "refusal"),
    [
        ({"en": "🐉" * 2049}, "this has 4,098"),
        ({"en": " \r\n", "ja": "やあ"}, "Write a text in this language"),
        ({"all_groups": ""}, "Pick at least one group"),
        ({"all_groups": "", "unpicked": "Fox"}, "typed but not picked"),
    ],
)
def test_a_faulty_announcement_is_refused_with_its_cause(as_admin, den, filled, refusal):
    assert refusal in write(as_admin, **{"all_groups": "on"} | filled).text
    assert not Announcement.objects.exists()


def test_a_line_break_counts_as_one_character(as_admin, den):
    write(as_admin, en="a\r\n" * 2047 + "bc", groups=[den.pk])
    assert len(Announcement.objects.get().texts["en"]) == 4096


def test_a_double_click_or_a_second_tab_starts_it_once(as_admin, draft):
    url = f"{LIST}{draft.pk}/send/"
    first, second = (opened(as_admin, url, reason="News.") for _ in range(2))
    as_admin.post(url, first, follow=True)
    Recipient.objects.update(state="sent")

    assert said(as_admin.post(url, first, follow=True)) == ["The announcement is on its way."]
    assert "started already" in as_admin.post(url, second, follow=True).text
    assert set(states().values()) == {"sent"}
    assert AuditEntry.objects.filter(action="announcement_started").count() == 1


def test_a_text_edited_behind_an_open_confirmation_is_not_sent_unread(as_admin, draft, den, pond):
    send, edit = (f"{LIST}{draft.pk}/{page}/" for page in ("send", "edit"))
    form = opened(as_admin, send, reason="News.")
    as_admin.post(edit, opened(as_admin, edit, en="Bye", fallback="en", groups=[den.pk, pond.pk]))

    assert "no longer the same" in as_admin.post(send, form).text
    assert not announcements.waiting().exists()


def test_stopping_spares_the_groups_that_still_wait(as_admin, owl, draft, den):
    announcements.start(owl, draft, "News.")
    Recipient.objects.filter(group=den).update(state="sent")
    running = as_admin.get(f"{LIST}{draft.pk}/change/")
    assert "1 of 2 done" in running.text
    assert "Refresh" in running

    stopped = as_admin.post(f"{LIST}{draft.pk}/stop/", follow=True)
    assert said(stopped) == ["Stopped: 1 group will not get it."]
    assert states() == {"Fox Den": "sent", "Crane Pond": "not_sent"}
    assert "Refresh" not in stopped


def test_a_send_that_was_put_back_after_the_stop_is_not_made(owl, draft):
    announcements.start(owl, draft, "News.")
    on_its_way = announcements.waiting().first()
    assert announcements.claim(on_its_way) == "Hello"
    announcements.stop(owl, draft)
    announcements.settle(on_its_way, Recipient.State.WAITING)

    assert announcements.claim(announcements.waiting().get()) is None
    assert set(states().values()) == {"not_sent"}


def test_what_has_waited_for_a_day_is_not_sent(owl, draft):
    announcements.start(owl, draft, "News.")
    Announcement.objects.update(started_at=timezone.now() - timedelta(hours=25))
    assert announcements.claim(announcements.waiting().first()) is None
    assert Recipient.objects.filter(cause="too_late").count() == 1


@pytest.mark.postgresql
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("moving", "state"), [(False, "not_known"), (True, "waiting")])
def test_a_restored_backup_sends_nothing_that_may_have_been_sent_since(
    tmp_path, owl, draft, moving, state
):
    announcements.start(owl, draft, "News.")
    path = str(tmp_path / "backup.gz")
    call_command("backup", path, stderr=StringIO())
    call_command("flush", interactive=False)
    call_command("restore", path, moving=moving, stdout=StringIO(), stderr=StringIO())

    assert Announcement.objects.get().texts == {"en": "Hello"}
    assert set(states().values()) == {state}


def test_groups_swapped_behind_an_open_confirmation_get_nothing(as_admin, owl, den, pond):
    many = [groups.meet_group(-n, f"Den {n}", False, "en") for n in range(1, 12)]
    last, other = (groups.meet_group(-n, f"Den {n}", False, "en") for n in (12, 13))
    for first, second in (([den], [pond]), ([*many, last], [*many, other])):
        draft = announcements.save(owl, {"en": "Hello"}, "en", first)
        send = f"{LIST}{draft.pk}/send/"
        form = opened(as_admin, send, reason="News.")
        announcements.save(owl, {"en": "Hello"}, "en", second, draft)

        page = as_admin.post(send, form).text

        assert "no longer the same" in page and f"To: {second[0]}" in page
        assert not announcements.waiting().exists()


def test_a_stop_that_comes_after_the_last_group_leaves_it_finished(as_admin, owl, draft):
    announcements.start(owl, draft, "News.")
    Recipient.objects.update(state="sent")

    page = as_admin.post(f"{LIST}{draft.pk}/stop/", follow=True)

    assert said(page) == ["No group was waiting for it."]
    assert ("Status", "Finished") in page.context["facts"]


def test_a_draft_marks_a_group_that_has_since_left_the_list(as_admin, draft, den, settings):
    settings.ALLOWED_GROUPS = frozenset([den.chat_id])
    for_den, for_pond = as_admin.get(f"{LIST}{draft.pk}/change/").context["table"].rows
    assert for_den[1] == "English"
    assert "not in ALLOWED_GROUPS" in for_pond[1]


@pytest.mark.parametrize(("seconds", "status"), [(5, "Sending"), (90, "Finished")])
def test_it_is_not_finished_while_its_last_send_awaits_an_answer(
    as_admin, owl, draft, seconds, status
):
    announcements.start(owl, draft, "")
    tried_at = timezone.now() - timedelta(seconds=seconds)
    Recipient.objects.update(state=Recipient.State.NOT_KNOWN, tried_at=tried_at)
    assert dict(as_admin.get(page_url(draft)).context["facts"])["Status"] == status

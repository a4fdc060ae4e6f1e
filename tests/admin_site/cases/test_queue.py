import csv
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from core.models import Case, Decision, Sanction
from core.moderation import decisions, disputes, sanctions
from tests.core.factories import group, moderator, played, player, raised

pytestmark = pytest.mark.django_db

QUEUE = "/admin/core/case/"


def listed(client, **query):
    return list(client.get(QUEUE, query).context["cl"].result_list)


def aged(case, hours):
    Case.objects.filter(pk=case.pk).update(opened_at=timezone.now() - timedelta(hours=hours))
    return case


@pytest.mark.postgresql
def test_the_oldest_open_case_comes_first_with_the_others_on_its_match(client):
    judge, one, other = moderator(), played(), played(seed=2)
    settled = aged(raised(other), 9)
    decisions.decide(judge, settled.pk, Decision.DISMISS, "No fault")
    newest, middle = aged(raised(one, 1), 1), aged(raised(other), 3)
    oldest = aged(raised(one, 0), 5)
    client.force_login(judge)
    assert listed(client) == [oldest, newest, middle, settled]
    assert client.get(QUEUE).text.count("2 cases") == 2


@pytest.mark.postgresql
def test_the_queue_is_filtered_and_searched(client):
    judge, here, there = moderator(), raised(played()), raised(played(where=group(2)), 1)
    disputes.add_note(here.pk, player(0), "A tunnel")
    decisions.claim(judge, there.pk)
    client.force_login(judge)
    assert listed(client, q="tunnel") == listed(client, claimed="no") == [here]
    assert listed(client, q="crane") == listed(client, claimed="me") == [there]
    assert listed(client, group__id__exact=there.group_id) == [there]
    assert listed(client, q=f"#{there.pk}") == [there]
    assert listed(client, status__exact="decided") == listed(client, q="9" * 30) == []


def test_the_queue_exports_with_notes_kept_as_text(client):
    case = raised(played())
    disputes.add_note(case.pk, player(0), "=1+1")
    client.force_login(moderator())
    sheet = b"".join(client.get(f"{QUEUE}export/").streaming_content).decode("utf-8-sig")
    (row,) = csv.DictReader(sheet.splitlines())
    assert row["Player"] == "Fox" and row["Note"].endswith("=1+1") and row["Note"][0] != "="


def test_a_moderator_of_one_group_sees_no_trace_of_another(client):
    here, there = raised(played()), raised(played(where=group(2)))
    ban = sanctions.Penalty(Sanction.Kind.BAN, player(1), there.group)
    elsewhere = sanctions.impose(moderator("ibis"), ban, "Abuse")
    client.force_login(moderator(groups=[here.group]))
    assert listed(client) == [here]
    for page in (QUEUE, f"{QUEUE}{here.pk}/change/", "/admin/core/sanction/"):
        assert "Den 2" not in client.get(page).text
    assert f"Case {there.pk}<" not in client.get(f"{QUEUE}{here.pk}/change/").text
    for page in ("change/", "claim/", "0.png"):
        assert client.post(f"{QUEUE}{there.pk}/{page}").status_code == 404
    assert client.post(f"/admin/core/sanction/{elsewhere.pk}/change/").status_code == 404


@pytest.mark.parametrize("page", [QUEUE, "/admin/core/sanction/"])
def test_a_list_takes_as_many_queries_for_many_rows_as_for_few(client, page):
    judge = moderator()
    client.force_login(judge)

    def queries_after(groups):
        for number in groups:
            match = played(where=group(number), seats=3)
            ban = sanctions.Penalty(Sanction.Kind.BAN, player(2), match.group)
            decisions.decide(judge, raised(match).pk, Decision.DISMISS, "Abuse", penalty=ban)
            decisions.claim(judge, raised(match, 1).pk)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(page).status_code == 200
        return len(queries)

    assert queries_after([1]) == queries_after([2, 3, 4, 5])


def test_a_case_is_as_old_in_the_queue_as_on_the_home_page(client):
    aged(raised(played()), 1.7)
    client.force_login(moderator())
    assert "Open for 1\xa0hour<" in client.get(QUEUE).text
    assert "<td>1\xa0hour</td>" in client.get("/admin/").text

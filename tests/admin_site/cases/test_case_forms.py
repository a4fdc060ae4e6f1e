import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.utils.html import strip_tags

from admin_site.parts.wording import page_url
from core.models import Decision, Sanction
from core.moderation import decisions
from tests.admin_site.pages import opened, said
from tests.core.factories import played, raised


def test_a_double_click_on_decide_reports_one_success(as_admin):
    case = raised(played())
    sent = opened(as_admin, page_url(case), decision="void", reason="Unfair.")

    as_admin.post(page_url(case), sent)
    page = as_admin.post(page_url(case), sent, follow=True)

    assert said(page) == [f"{case} is decided, and the chat is being told."]
    assert "already decided" not in page.text


@pytest.mark.postgresql
def test_clicks_that_arrive_together_ban_once(transactional_db, visit, owl):
    match, together = played(), Barrier(3)
    url = f"/admin/core/sanction/ban/?player={match.opener_id}"
    clients = [visit(owl) for _ in range(3)]
    sent = opened(clients[0], url, where="all", hours="1", reason="Rude.")

    def click(client):
        together.wait()
        try:
            return client.post(url, sent).url
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as pool:
        led_to = set(pool.map(click, clients))

    assert led_to == {page_url(Sanction.objects.get())}


def test_a_line_break_counts_as_one_character(as_admin):
    case, reason = raised(played()), "abcd\r\n" * 99 + "abcde"

    as_admin.post(page_url(case), {"decision": "dismiss", "reason": reason})

    case.refresh_from_db()
    assert len(case.reason) == 500


def test_a_match_voided_meanwhile_is_not_dismissed_as_if_its_result_stood(as_admin, owl):
    match = played()
    case, other = raised(match, 0), raised(match, 1)
    assert "The result stands" in as_admin.get(page_url(case)).text
    sent = opened(as_admin, page_url(case), decision="dismiss", reason="It stands.")
    decisions.decide(owl, other.pk, Decision.VOID, "Unfair.")

    page = as_admin.post(page_url(case), sent)

    assert "nothing was saved" in page.text
    assert "The match stays void" in page.text
    assert "The result stands" not in page.text


def test_a_double_click_makes_one_link_code(as_admin):
    url = "/admin/core/case/link-telegram/"
    sent = opened(as_admin, url, link="")
    assert as_admin.post(url, sent).context["code"] in as_admin.post(url, sent).text


def test_every_time_shows_its_zone(as_admin, settings, card, owl):
    settings.TIME_ZONE = "Asia/Tokyo"
    case = raised(played())
    ban = {"sanction": "ban", "player": case.player_id, "where": "all", "hours": "1"}
    as_admin.post(page_url(case), {"decision": "dismiss", "reason": "Fair."} | ban)
    sanction = Sanction.objects.get()
    as_admin.post(page_url(sanction), {"reason": "Sorry."})

    rows = (case, case.match, case.player, case.group, sanction, card, owl)
    for url in (*map(page_url, rows), page_url(card, "edit")):
        text = strip_tags(as_admin.get(url).text)
        assert set(re.findall(r"\b\d\d:\d\d(?::\d\d)?(.{0,4})", text)) == {" JST"}, url

"""Opening a case, voiding a set and correcting a balance, through the pages."""

import pytest

from core.models import Case, Match, Notice, NoticeKind, Transfer
from core.moderation import voids
from core.moderation.balances import correct
from core.people.groups import meet_group
from tests.admin_site.pages import opened, said
from tests.core.factories import balances, played


@pytest.fixture
def two(den):
    return [played(where=den, seed=seed) for seed in (1, 2)]


def void_url(*matches):
    return f"/admin/core/match/void/?numbers={','.join(str(match.pk) for match in matches)}"


def test_a_set_is_previewed_and_a_double_click_voids_it_once(two, visit, badger):
    client, url = visit(badger), void_url(*two)
    assert f"+{max(balances(two[0]).values()):,}" in client.get(url).text
    assert "Give a reason" in client.post(url, opened(client, url)).text
    sent = opened(client, url, reason="Farming")
    for _ in range(2):
        page = client.post(url, sent, follow=True)
        assert said(page) == ["2 matches voided. The players are being told."]
    assert not balances(two[0])
    assert Notice.objects.filter(kind=NoticeKind.MATCHES_VOIDED).count() == 1
    assert "by badger: Farming" in client.get(f"/admin/core/match/{two[0].pk}/change/").text


def test_a_preview_that_no_longer_holds_voids_nothing_and_keeps_the_reason(two, as_admin, badger):
    sent = opened(as_admin, void_url(*two), reason="Farming")
    voids.void_matches(badger, [two[0].pk], "First")
    page = as_admin.post(void_url(*two), sent).text
    assert "nothing was saved" in page and "Farming" in page and "Void 1 match " in page
    assert not Match.objects.get(pk=two[1].pk).voided_at


def test_numbers_are_read_as_typed_and_another_groups_match_is_not_shown(two, visit, heron, owl):
    typed = {"numbers": f" #{two[0].pk};  {two[1].pk}, {two[1].pk},"}
    assert "2 matches to void" in visit(owl).get("/admin/core/match/void/", typed).text
    assert "is not a match number" in visit(owl).get("/admin/core/match/void/?numbers=x").text
    page = visit(heron).post(void_url(*two), {"reason": "Mine"}).text
    assert "No match in the groups" in page and "Fox" not in page and balances(two[0])


def test_a_filtered_list_offers_its_matches_for_voiding(two, den, as_admin):
    assert not as_admin.get("/admin/core/match/").context["void_url"].count("?")
    url = as_admin.get("/admin/core/match/", {"group": den.pk}).context["void_url"]
    assert "2 matches to void" in as_admin.get(url).text


@pytest.mark.parametrize(("decision", "messages"), [("dismiss", 0), ("void", 1)])
def test_staff_open_one_case_on_an_old_match_and_only_a_change_is_told(
    two, visit, badger, decision, messages
):
    Match.objects.update(ended_at="2020-01-01T00:00Z")
    client, url = visit(badger), f"/admin/core/match/{two[0].pk}/open-case/"
    page = client.post(url, opened(client, url, complaint="conduct", note="Odd"), follow=True)
    case = Case.objects.get()
    assert "badger (staff)" in page.text and case.moderator == badger
    assert "badger (staff)" in client.get("/admin/core/case/").text
    again = client.post(url, opened(client, url, complaint="other", note="Still odd"))
    assert f"opened case {case.pk} on this match" in again.text

    url = f"/admin/core/case/{case.pk}/change/"
    client.post(url, opened(client, url, decision=decision, reason="Looked into"))
    assert Case.objects.get().decision == decision
    assert Notice.objects.filter(kind=NoticeKind.CASE_DECIDED).count() == messages


def test_a_correction_is_made_once_and_not_again_from_a_page_opened_before_it(two, den, as_admin):
    payer, payee = (seat.player_id for seat in two[0].seated)
    url = f"/admin/core/group/{den.pk}/correct/"
    filled = {"payer": payer, "payee": payee, "amount": 500, "reason": "Paid twice"}
    first, second = (opened(as_admin, url, **filled) for _ in range(2))
    assert [as_admin.post(url, first).status_code for _ in range(2)] == [302, 302]
    assert "nothing was saved" in as_admin.post(url, second).text
    transfer = Transfer.objects.get(match=None)
    assert "Paid twice" in as_admin.get(f"/admin/core/transfer/{transfer.pk}/change/").text
    listed = as_admin.get("/admin/core/transfer/", {"kind": "correction"})
    assert list(listed.context["cl"].result_list) == [transfer]


def test_numbers_that_were_edited_but_not_previewed_void_nothing(two, as_admin):
    url = void_url(*two)
    page = as_admin.post(url, opened(as_admin, url, numbers=two[0].pk, reason="Farming")).text
    assert "nothing was saved" in page and "Farming" in page and "Void 1 match " in page
    assert not Match.objects.exclude(voided_at=None).exists()


def test_preview_voids_nothing_even_with_a_reason_typed(two, as_admin):
    url = void_url(two[0])
    sent = opened(as_admin, url, numbers=two[0].pk, reason="Farming", preview="")
    assert "1 match to void" in as_admin.post(url, sent, follow=True).text
    assert not Match.objects.exclude(voided_at=None).exists()


def test_the_preview_warns_that_a_correction_would_stay(two, den, owl, as_admin):
    warning = "balances, which a void does not undo: 1."
    assert warning not in as_admin.get(void_url(*two)).text
    correct(owl, den, *(seat.player for seat in two[0].seated), 500, "Farmed")
    assert warning in as_admin.get(void_url(*two)).text


def test_a_private_chat_has_no_balances_to_correct(as_admin):
    private = meet_group(77, "", True, "en")
    assert as_admin.get(f"/admin/core/group/{private.pk}/correct/").status_code == 404


def test_leaving_a_match_out_voids_nothing_and_keeps_the_reason(two, as_admin):
    url, numbers = void_url(*two), f"{two[0].pk}, {two[1].pk}"
    sent = opened(as_admin, url, numbers=numbers, reason="Farming", leave_out=two[0].pk)
    page = as_admin.post(url, sent, follow=True)
    assert page.redirect_chain == [(void_url(two[1]), 302)]
    assert "Farming" not in as_admin.get(void_url(two[0])).text
    assert "Farming" in page.text and not Match.objects.exclude(voided_at=None).exists()

    shown = {"numbers": page.context["typed"], "seen": page.context["seen"], "reason": "Farming"}
    as_admin.post(url, shown)
    assert [*Match.objects.exclude(voided_at=None)] == [two[1]]


@pytest.mark.parametrize("numbers", ["", "2, x"])
def test_the_reason_outlasts_a_preview_of_no_match(as_admin, numbers):
    sent = {"numbers": numbers, "reason": "Farming", "preview": ""}
    assert 'name="reason" value="Farming"' in as_admin.post(void_url(), sent, follow=True).text

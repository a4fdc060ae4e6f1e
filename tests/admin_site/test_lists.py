from itertools import product

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from admin_site.parts import lists
from admin_site.parts.access import ReadOnlyAdmin
from admin_site.parts.wording import page_url
from core.models import (
    AuditEntry,
    Decision,
    GameName,
    Group,
    Match,
    Player,
    RateVersion,
    Sanction,
    Seat,
    Transfer,
)
from core.moderation import decisions, sanctions
from core.people import players, staff
from tests.admin_site.tables import play_on, start_match
from tests.core.factories import played, raised

LISTS = [f"/admin/core/{name}/" for name in ("match", "player", "group", "transfer", "auditentry")]


def add_rows(count, actor):
    """So many more rows in every list, each with its own neighbours."""
    version = RateVersion.objects.earliest("pk")
    for _ in range(count):
        group = Group.objects.create(title="Reeds", rate_card_id=version.card_id)
        newt, toad = (Player.objects.create(name=name) for name in ("Newt", "Toad"))
        match = Match.objects.create(
            group=group,
            game="dragon",
            opener=newt,
            rate_version=version,
            rules={"rate": 1},
            clock=9,
        )
        Seat.objects.create(match=match, number=0, player=newt)
        Transfer.objects.create(
            group=group, payer=newt, payee=toad, amount=1, key=match.slug, match=match, round=1
        )
        staff.audit(actor, "match_resumed", match)


def queries(client, url):
    with CaptureQueriesContext(connection) as captured:
        page = client.get(url)
        page.getvalue()
    assert page.status_code == 200
    return [query["sql"] for query in captured]


def found(client, url, **query):
    return list(client.get(url, query).context["cl"].result_list)


@pytest.fixture
def short_pages(monkeypatch):
    """Six rows then fill more than a page, and make a search broad."""
    monkeypatch.setattr(ReadOnlyAdmin, "list_per_page", 5)
    monkeypatch.setattr(lists, "COMMON_NAME", 5)


@pytest.mark.postgresql
def test_a_list_takes_a_fixed_number_of_queries_and_counts_no_table(as_admin, owl, short_pages):
    add_rows(2, owl)
    urls = [url + end for url in LISTS for end in ("", "?q=e", "export/")]
    few = {url: queries(as_admin, url) for url in urls}
    add_rows(6, owl)

    for url in urls:
        many = queries(as_admin, url)
        # Every page asks two more: has the member a second factor, and is one required?
        assert len(many) == len(few[url]) <= 8 + 2, url
        counting = [sql for sql in many if "COUNT(" in sql or "DISTINCT" in sql]
        # Groups count their own matches, and only for the rows that are shown.
        assert len(counting) == url.startswith("/admin/core/group/"), url
        assert all('"core_match"."group_id" IN (' in sql for sql in counting), url
        assert not [sql for sql in many if '"secret"' in sql or '"state"' in sql], url


@pytest.mark.postgresql
def test_paging_reaches_every_row_once_and_stops_at_the_last(as_admin, owl, short_pages):
    add_rows(10, owl)
    first, second = (as_admin.get(LISTS[0], {"p": page}) for page in (1, 2))

    shown = [*first.context["cl"].result_list, *second.context["cl"].result_list]
    assert shown == list(Match.objects.order_by("-pk"))
    assert ('rel="next"' in first.text, 'rel="next"' in second.text) == (True, False)


@pytest.fixture(params=[0, 50], ids=["broad", "narrow"])
def either_search(request, monkeypatch):
    monkeypatch.setattr(lists, "COMMON_NAME", request.param)


@pytest.mark.postgresql
def test_matches_are_found_by_number_player_and_group(as_admin, owl, den, either_search):
    match = start_match(den)
    add_rows(3, owl)
    for words in (f"#{match.pk}", "crane", "7000000001", "fox den", "-1001234567890"):
        assert found(as_admin, LISTS[0], q=words) == [match], words
    assert found(as_admin, LISTS[0], player=match.opener_id) == [match]
    assert found(as_admin, LISTS[0], group=den.pk, status="live") == [match]


@pytest.mark.postgresql
def test_players_groups_and_transfers_are_found_by_name_and_id(as_admin, owl, den, either_search):
    fox = players.meet_player(7_000_000_001, "Fox", "en")
    add_rows(2, owl)
    transfer = Transfer.objects.earliest("pk")

    assert found(as_admin, LISTS[1], q="fo") == found(as_admin, LISTS[1], q=7000000001) == [fox]
    assert found(as_admin, LISTS[2], q="den") == found(as_admin, LISTS[2], q=den.chat_id) == [den]
    assert found(as_admin, LISTS[3], q=transfer.match_id) == [transfer]
    assert found(as_admin, LISTS[3], player=transfer.payee_id) == [transfer]
    assert len(found(as_admin, LISTS[3], q="toad")) == 2
    assert found(as_admin, LISTS[3], kind="reversal") == []


@pytest.mark.parametrize("url", LISTS)
@pytest.mark.postgresql
def test_a_mangled_address_is_no_server_error(as_admin, owl, url):
    add_rows(1, owl)
    keys = ("q", "p", "o", "group", "player", "status", "actor__id__exact", "at__gte")
    sent_on = set()
    for page, key in product((url, f"{url}export/"), keys):
        for value in ("", "\0", "-1", "²", "9" * 30, '"'):
            answer = as_admin.get(page, {key: value})
            assert answer.status_code in (200, 302, 400)
            if answer.status_code == 302:
                sent_on.add(answer.url)
            elif answer.status_code == 400 and not value:
                break  # The list has no such filter.
    for page in sent_on:
        assert as_admin.get(page).status_code == 200


@pytest.mark.postgresql
def test_a_match_shows_its_play_and_offers_the_replay_once_finished(as_admin, den):
    match = start_match(den)
    assert match.slug not in as_admin.get(page_url(match)).text

    match = play_on(match)

    page = as_admin.get(page_url(match))
    assert f'href="/replay/{match.slug}/"' in page.text
    assert "Original game, version 1" in page.text
    rows = {table.title: len(table.rows) for table in page.context["tables"]}
    assert rows == {"Seats": 2, "Transfers": match.transfers.count(), "Moves": match.move_count}


def test_names_stay_text_on_every_page(as_admin, den):
    match = play_on(start_match(den, GameName.DRAGON), moves=2)
    Player.objects.update(name="<i>{0}</i>")
    Group.objects.update(title="<i>{0}</i>")
    pages = [page_url(match), page_url(den), page_url(den, "card"), page_url(match.opener)]

    for url in ["/admin/", *LISTS[:3], f"{LISTS[0]}?group={den.pk}", *pages]:
        text = as_admin.get(url).text
        assert "&lt;i&gt;{0}" in text, url
        assert "<i>{0}" not in text, url


def test_the_audit_log_words_a_change(as_admin, owl, card):
    staff.audit(owl, "rates_changed", card, changes={"spill_per_10000": [100, 250]}, moved=[1, 2])
    text = as_admin.get(page_url(AuditEntry.objects.latest("pk"))).text
    assert "1% → 2.5%" in text
    assert "1, 2" in text


@pytest.mark.postgresql
def test_matches_are_filtered_by_status(as_admin, den, pond):
    finished, live, stuck = play_on(start_match(den)), start_match(den), start_match(pond)
    Match.objects.filter(pk=stuck.pk).update(set_aside_at=stuck.opened_at)

    assert found(as_admin, LISTS[0], status="finished") == [finished]
    assert found(as_admin, LISTS[0], status="live") == [stuck, live]
    assert found(as_admin, LISTS[0], status="set_aside") == [stuck]
    assert found(as_admin, LISTS[0], q="no one by this name") == []


@pytest.mark.postgresql
def test_search_finds_numbers_as_pages_and_the_bot_print_them(as_admin, owl, either_search):
    other, match = played(seed=2), played()
    raised(other), raised(other, 1)
    case = raised(match)
    warning = sanctions.Penalty(Sanction.Kind.WARNING, case.player, case.group)
    decisions.decide(owl, case.pk, Decision.DISMISS, "No fault.", penalty=warning)
    sanction, paid = case.sanctions.get(), list(match.transfers.order_by("-pk"))
    entry = AuditEntry.objects.get(action="case_decided")
    names = [str(match), f" match  {match.pk}", f"Match #{match.pk}, round 2", f"{match} · Round 1"]

    for page, searches, rows in [
        ("case", [*names, str(case), f"case #{case.pk}"], [case]),
        ("match", [*names, str(case), f"Five Elements Dragon #{match.pk}"], [match]),
        ("transfer", names, paid),
        ("transfer", [str(paid[0]), f"#{paid[0].pk}"], paid[:1]),
        ("sanction", [str(sanction), str(case)], [sanction]),
        ("auditentry", [str(case), str(entry)], [entry]),
        ("player", [f"Player {case.player_id}"], [case.player]),
        ("group", [f"Group {case.group_id}"], [case.group]),
        ("case", [f"Case {'9' * 30}", "Case 0"], []),
    ]:
        for words in searches:
            listed = found(as_admin, f"/admin/core/{page}/", q=words)
            # In the ledger "#12" may be a match as well.
            assert rows[0] in listed if words[0] == "#" else listed == rows, (page, words)


def test_every_cell_is_labelled_with_its_column_for_a_phone(as_admin, owl):
    case = raised(played())
    sanctions.impose(owl, sanctions.Penalty(Sanction.Kind.BAN, case.player, case.group), "Rude.")
    for url in [*LISTS, "/admin/core/case/", "/admin/core/sanction/"]:
        text = as_admin.get(url).text
        assert "data-label=" in text and 'data-label="Select record"' not in text, url

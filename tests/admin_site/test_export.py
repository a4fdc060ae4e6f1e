import csv
import io

import pytest

from admin_site.parts import lists
from admin_site.parts.spreadsheets import cell
from core.models import AuditEntry, Player
from core.people import players
from tests.admin_site.tables import start_match

pytestmark = pytest.mark.postgresql


def download(client, name, **query):
    answer = client.get(f"/admin/core/{name}/export/", query)
    assert answer.streaming
    content = answer.getvalue()
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def test_names_and_long_ids_come_through_whole(as_admin):
    name = '龍, "Rồng"\r\n🐉'
    players.meet_player(7_123_456_789_012, name, "ja")

    [row] = download(as_admin, "player")

    assert (row["Name"], row["Telegram id"]) == (name, '="7123456789012"')


@pytest.mark.parametrize(
    "text",
    [
        "=1+1",
        "+A1",
        "-A1",
        "@SUM(A1)",
        " =A1",
        "\tA1",
        "＝A1",
        "007",
        "1-2",
        "1e5",
        "Mar 1",
        "TRUE",
    ],
)
def test_text_that_excel_would_run_or_convert_is_marked_as_text(text):
    assert cell(text) == f"'{text}"


def test_no_formula_starts_where_another_locale_would_split_the_cell():
    assert cell("Fox;=A1\n@B2") == "Fox;'=A1\n'@B2"


def test_plain_names_and_real_numbers_are_left_alone():
    assert [cell(each) for each in ("Fox", "3 Cranes", "May", -40)] == [
        "Fox",
        "3 Cranes",
        "May",
        "-40",
    ]


def test_an_export_has_every_page_of_the_search_and_is_audited(as_admin, owl, monkeypatch):
    monkeypatch.setattr(lists, "EXPORT_BATCH", 25)
    Player.objects.bulk_create(Player(name=name) for name in ["Newt", "Toad"] * 60)

    rows = download(as_admin, "player", q="newt")

    assert len({row["Player number"] for row in rows}) == len(rows) == 60
    entry = AuditEntry.objects.get(action="exported", actor=owl)
    assert entry.details == {"list": "players", "searched": True, "filters": {}}


def test_a_moderator_exports_only_their_groups_matches(visit, badger, den, pond):
    start_match(den)
    start_match(pond)
    assert [row["Group"] for row in download(visit(badger), "match")] == ["Fox Den"]

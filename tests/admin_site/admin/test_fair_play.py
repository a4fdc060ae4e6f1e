import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from admin_site.parts.wording import page_url
from core.models import Player
from core.moderation.fair_play import meetings
from core.privacy import erasure
from tests.benchmarks.community import populate
from tests.benchmarks.rows.fair_play import blunt
from tests.core.moderation.fair_play.duels import resigned

RANKING = "/admin/core/match/fair-play/"


@pytest.fixture
def farmed(den):
    """Crane resigns to Fox five times."""
    return [resigned(den) for _ in range(5)]


def evidence_of(match):
    ids = sorted(seat.player_id for seat in match.seated)
    return reverse("admin:core_match_fair_play_pair", args=ids)


def test_five_resignations_stand_out_with_their_matches_a_click_away(visit, badger, farmed):
    client = visit(badger)
    page = client.get(RANKING)

    assert "only suggests" in page.text
    assert "<bdi>Crane</bdi> loses to <bdi>Fox</bdi>" in page.text
    assert "Stands out" in page.text
    evidence = client.get(page.context["pairs"][0]["url"]).text
    assert "only suggests" in evidence
    assert "Crane gave up 5 early, and Fox 0." in evidence
    assert all(page_url(match) in evidence for match in farmed)


def test_a_pairs_evidence_leads_to_the_preview_of_voiding_their_matches(as_admin, farmed):
    button = as_admin.get(evidence_of(farmed[0])).context["buttons"][-1]
    assert "5 matches to void" in as_admin.get(button.url).text


def test_a_moderator_learns_nothing_of_another_groups_pairs(visit, heron, den, pond, farmed):
    client = visit(heron)
    for url in (RANKING, evidence_of(farmed[0])):
        assert "Fox" not in client.get(url).text
        assert client.get(url, {"group": den.pk}).status_code == 404

    own = resigned(pond)

    evidence = client.get(evidence_of(own)).text
    assert "Fox was in 1 of Crane’s 1 matches." in evidence
    assert page_url(farmed[0]) not in evidence


def test_the_page_can_be_kept_to_one_group(as_admin, den, pond, farmed):
    assert as_admin.get(RANKING, {"group": den.pk}).context["pairs"]
    assert not as_admin.get(RANKING, {"group": pond.pk}).context["pairs"]


@pytest.mark.parametrize("end", ["?group=x", "?group=99", f"?group={10**30}", f"1/{10**30}/"])
def test_an_address_that_names_nothing_is_not_found(as_admin, end):
    assert as_admin.get(RANKING + end).status_code == 404


def test_names_stay_text(as_admin, farmed):
    Player.objects.update(name="<i>{0}</i>")
    for url in (RANKING, evidence_of(farmed[0])):
        text = as_admin.get(url).text
        assert "&lt;i&gt;{0}" in text
        assert "<i>{0}" not in text


def test_the_page_says_when_it_read_only_the_latest_matches(as_admin, farmed, monkeypatch):
    monkeypatch.setattr(meetings, "MOST_MATCHES", 3)
    text = as_admin.get(RANKING).text
    assert "Only the latest 3 are read." in text
    assert "3 of 3" in text


def test_more_matches_take_no_more_queries_and_no_secret_is_read(as_admin, farmed):
    urls = (RANKING, evidence_of(farmed[0]))

    def queries():
        with CaptureQueriesContext(connection) as captured:
            for url in urls:
                assert as_admin.get(url).status_code == 200
        return [query["sql"] for query in captured]

    few = queries()
    populate(0, [blunt], groups=1)
    many = queries()

    assert len(many) == len(few)
    assert not [sql for sql in many if '"secret"' in sql or '"state"' in sql]


def test_an_accomplice_who_is_forgotten_still_stands_out_with_no_name(as_admin, farmed):
    crane = Player.objects.get(name="Crane")
    assert erasure.request(crane)
    page = as_admin.get(RANKING)
    assert f"<bdi>Former player #{crane.pk}</bdi> loses to <bdi>Fox</bdi>" in page.text
    assert "Stands out" in page.text
    evidence = as_admin.get(page.context["pairs"][0]["url"]).text
    assert f"Former player #{crane.pk} gave up 5 early" in evidence
    assert "Crane" not in page.text + evidence

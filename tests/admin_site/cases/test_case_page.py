import re
from datetime import timedelta

import pytest
from django.utils.html import strip_tags

from core.games.dragon.pictures.board import draw_board
from core.games.protocol import By
from core.games.registry import engine_of, position_of, view_of
from core.matches.moves import note_refusal
from core.models import Case, Decision, GameName, Match, Move, Outage, Player, Sanction, Transfer
from core.moderation import decisions, disputes
from tests.core.factories import (
    admin,
    balances,
    group,
    mid_round,
    moderator,
    played,
    player,
    raised,
)
from tests.core.pictures.positions import pixels

pytestmark = pytest.mark.django_db


@pytest.fixture
def judge(client):
    member = moderator()
    client.force_login(member)
    return member


def url(case, page="change/"):
    return f"/admin/core/case/{case.pk}/{page}"


def section(response, name):
    markup = re.search(f'id="{name}">(.*?)</section>', response.text, re.S)[1]
    return " ".join(strip_tags(markup).split())


def test_the_page_holds_all_the_evidence(client, judge):
    earlier, match = raised(played(seed=2), 1), played(seats=3)
    move = match.moves.filter(round=2).earliest("number")
    late = {"by": By.CLOCK, "deadline": move.made_at - timedelta(seconds=2)}
    Move.objects.filter(pk=move.pk).update(**late)
    case, sibling = raised(match, move.seat, moment=2), raised(match, (move.seat + 1) % 3)
    disputes.add_note(case.pk, case.player, "A tunnel")
    note_refusal(match.pk, case.player.telegram_id, "old_button")
    match.refused_taps.update(tapped_at=move.made_at)
    Outage.objects.create(started_at=move.made_at - timedelta(seconds=40), ended_at=move.made_at)

    page = client.get(url(case))
    assert "A tunnel" in section(page, "complaint")
    assert f'data-start="{move.number}"' in page.text
    assert re.search("The clock · [^·]+ · 2 s after the deadline", section(page, "moves"))
    checks = section(page, "checks")
    assert "Passed" in checks and "The button was out of date" in checks and "for 40 s" in checks
    assert checks.count("At that time") == 2
    paid = match.transfers.filter(round=2).first()
    assert f"{paid.payer} paid {paid.payee} {paid.amount} Disputed" in section(page, "transfers")
    assert "1-1-1 wins×10" in section(page, "transfers")
    assert str(earlier) in section(page, "history") and str(sibling) in section(page, "siblings")


@pytest.mark.parametrize(
    ("tamper", "finding"),
    [
        (lambda: Move.objects.filter(number=1).update(throws=["111", "111"]), "move 1"),
        (lambda: Match.objects.update(secret="00" * 32), "the secret does not match"),
        (lambda: Transfer.objects.filter(round=1).update(amount=7), "the ledger"),
    ],
)
def test_the_fairness_check_fails_when_the_database_was_changed(client, judge, tamper, finding):
    case = raised(played())
    tamper()
    assert f"The check failed: {finding}" in section(client.get(url(case)), "checks")


def test_a_live_duel_looks_the_same_whatever_its_hidden_moves_and_cards(client):
    client.force_login(admin())
    match = played(GameName.DRAGON, turns=14)
    case = raised(match, moment=15)

    def seen():
        page = client.get(url(case))
        assert match.secret not in page.text and match.slug not in page.text
        tables = client.get(f"/admin/core/match/{match.pk}/change/").context["tables"]
        return [tables, *(section(page, name) for name in ("complaint", "moves", "checks"))]

    newest = client.get(url(case, f"{match.move_count}.png"))
    assert pixels(newest.content) == pixels(draw_board(view_of(match), ["Fox", "Crane"]))
    assert client.get(url(case, f"{match.move_count + 1}.png")).status_code == 404

    before = seen()
    duel = position_of(match)
    swapped = type(duel)(**vars(duel) | {"hands": duel.hands[::-1], "deck": duel.deck[::-1]})
    Match.objects.update(state=engine_of(match).dump(swapped), secret="00" * 32)
    assert match.moves.filter(move__startswith="take").update(move="take water1")
    assert match.moves.filter(move__startswith="discard").update(
        by=By.AUTO, made_at=match.opened_at
    )
    assert match.moves.filter(by=By.AUTO, move="draw").update(made_at=match.opened_at)
    assert seen() == before


def test_what_players_write_stays_text(client, judge):
    case = raised(played())
    disputes.add_note(case.pk, player(0), "<img src=x>")
    Player.objects.update(name="<img src=x> 100%s")
    for page in (url(case), "/admin/core/case/", "/admin/core/sanction/ban/"):
        text = client.get(page).text
        assert "&lt;img src=x&gt; 100%s" in text and "<img src=x" not in text


def test_a_decision_with_a_ban_is_taken_once_though_sent_twice(client, judge):
    match = played(seats=3)
    case = raised(match)
    form = {"decision": "void", "reason": "Abuse", "sanction": "ban", "player": player(1).pk}
    form |= {"where": match.group_id, "hours": "24"}
    assert client.post(url(case), form).status_code == 302
    assert "heron has already decided this case" in client.post(url(case), form).text
    ban = Sanction.objects.get()
    assert (ban.player, ban.group, ban.case) == (player(1), match.group, case)
    assert ban.until - ban.created_at == timedelta(days=1)
    assert balances(match) == {}


@pytest.mark.parametrize(
    ("form", "field"),
    [
        ({"decision": "void", "reason": " "}, "reason"),
        ({"decision": "void", "reason": "x" * 501}, "reason"),
        ({"decision": ""}, "decision"),
        ({"decision": "reverse"}, "round"),
        ({"decision": "reverse", "round": "999"}, "round"),
        ({"sanction": "ban"}, "player"),
        ({"sanction": "ban", "where": "all"}, "where"),
    ],
)
def test_a_faulty_decision_is_refused_beside_its_field(client, form, field):
    case = raised(played())
    client.force_login(moderator(groups=[group()]))
    sent = {"decision": "dismiss", "reason": "Kept words"} | form
    page = client.post(url(case), sent)
    assert f'id="id_{field}_error"' in page.text and sent["reason"] in page.text
    assert Case.objects.get().is_open


def test_the_round_in_play_is_not_offered_for_reversal(client, judge):
    match = mid_round()
    offered = client.get(url(raised(match))).context["form"].rounds
    assert view_of(match).round not in dict(offered)


def test_claiming_releasing_and_taking_over(client, judge):
    case = raised(played())
    assert client.get(url(case, "claim/")).status_code == 405
    assert "Release" in client.post(url(case, "claim/"), {"step": "claim"}, follow=True).text
    client.post(url(case, "claim/"), {"step": "release"})
    decisions.claim(moderator("ibis"), case.pk)

    refused = client.post(url(case), {"decision": Decision.VOID, "reason": "Kept words"})
    assert "ibis has claimed" in refused.text and "Kept words" in refused.text
    client.post(url(case, "claim/"), {"step": "take_over"})
    assert Case.objects.get().moderator.username == "ibis"
    client.force_login(admin())
    client.post(url(case, "claim/"), {"step": "take_over"})
    assert Case.objects.get().moderator.username == "otter"


def test_the_page_links_the_match_says_it_finished_and_counts_no_move_zero(client, judge):
    case = raised(played())
    case.match.refused_taps.create(seat=0, why="not_your_turn", after_move=0)
    page = client.get(url(case))
    assert f'href="/admin/core/match/{case.match_id}/change/"' in page.text
    assert "Finished. The bank has been round the table." in section(page, "complaint")
    assert "before the first move" in section(page, "checks")


def test_the_match_page_tells_moves_in_the_case_pages_sentences(client, judge):
    case = raised(played(GameName.DRAGON, turns=4))
    page = client.get(url(case))
    moves = client.get(f"/admin/core/match/{case.match_id}/change/").context["tables"][-1]
    told = [[move.text, move.maker] for entry in page.context["entries"] for move in entry.moves]
    assert told and [row[1:3] for row in moves.rows] == told
    assert "discards" in section(page, "replay")


def test_a_case_raised_by_a_group_admin_with_no_seat_can_be_read_and_decided(client, judge):
    match = played()
    case = disputes.open_case(match.pk, player(3), 1, "conduct", match.group, admin=True)
    page = client.get(url(case))
    assert "Carp, a group admin who did not play" in section(page, "complaint")
    assert "Refused taps" not in section(page, "checks")
    decisions.decide(judge, case.pk, Decision.VOID, "They agreed on the result.")
    assert client.get(url(case)).status_code == 200

"""What was taken back never shows as if it stood."""

import pytest

from admin_site.parts.wording import page_url
from core.games.protocol import By
from core.matches.moves import play
from core.models import Decision, GameName
from core.models.locks import locked_match
from core.moderation import decisions
from core.numbers import signed
from tests.admin_site.cases.test_case_page import section
from tests.core.factories import balances, played, raised


def struck(was, now):
    return f">{signed(was)}</del> {signed(now)}"


def decided(judge, match, decision, round_number=None):
    return decisions.decide(judge, raised(match).pk, decision, "Agreed.", round_number)


@pytest.mark.postgresql
def test_results_are_net_of_a_reversal_and_then_of_a_void(as_admin, owl):
    match = played(seats=3)
    paid = match.transfers.earliest("pk")
    seat = next(seat for seat in match.seated if seat.player == paid.payer)
    pages = [page_url(match), page_url(seat.player)]
    assert not any("<del" in as_admin.get(url).text for url in pages)

    reversal = decided(owl, match, Decision.REVERSE, paid.round)
    net = balances(match)[seat.player_id]
    assert 0 != net != seat.points != 0
    for url in [*pages, page_url(reversal)]:
        assert struck(seat.points, net) in as_admin.get(url).text, url

    again = decided(owl, match, Decision.REVERSE, paid.round)
    void = decided(owl, match, Decision.VOID)
    for url in [*pages, page_url(void)]:
        assert struck(seat.points, 0) in as_admin.get(url).text, url
    for case, words in [
        (reversal, f"{seat}: points {signed(net - seat.points)}"),
        (again, "nothing left to put back"),
        (void, f"{seat}: points {signed(-net)}"),
    ]:
        assert words in section(as_admin.get(page_url(case)), "decision")


def test_a_voided_duels_rating_change_is_struck_through(as_admin, owl):
    match = played(GameName.DRAGON, turns=10)
    with locked_match(match.pk) as match:
        play(match, match.seated[match.turn_seat], "resign", By.PLAYER)
    case, seat = decided(owl, match, Decision.VOID), match.seats.earliest("points")

    for row in (match, case):
        assert struck(seat.rating_change, 0) in as_admin.get(page_url(row)).text
    box = section(as_admin.get(page_url(case)), "decision")
    assert f"{seat}: rating {signed(-seat.rating_change)}" in box

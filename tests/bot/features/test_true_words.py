"""What the bot says of a match is what happened in it."""

import random

import pytest

from bot.games.chinchirorin.chat.news import _paid
from bot.games.chinchirorin.chat.screens import dice_screen
from bot.games.dragon.chat.screens import dragon_screen
from bot.ui.scene import Scene
from core.demo import play
from core.games import policy
from core.games.protocol import By
from core.games.registry import view_of
from core.ledger import points, stats
from core.ledger.corrections import corrections_of
from core.matches import lobby, opening
from core.models import Decision, GameName, Match
from core.models.locks import locked_match
from core.moderation import decisions, reversals
from tests.core import factories
from tests.core.factories import NAMES, group, moderator, played, player, raised

pytestmark = pytest.mark.django_db


def caption(match):
    match = Match.objects.get(pk=match.pk)
    log = match.moves.order_by("number")
    news = [(event, By(move.by)) for move in log for event in move.events]
    return dice_screen(Scene(match, "bot", news=news)).text


def replay(client, match):
    return client.get(f"/replay/{match.slug}/")


@pytest.mark.parametrize(
    ("paid", "seats", "said"),
    [
        ([1, 2], 3, "Fox pays each player 10."),
        ([1, 2], 4, "Fox pays 10 each to Crane, Tiger."),
        ([1, 2, 3, 4], 6, "Fox pays 10 each to 4 players."),
        ([1], 3, "Fox pays 10 to Crane."),
    ],
)
def test_each_player_is_paid_only_when_no_one_is_left_out(paid, seats, said):
    event = {"seat": 0, "throws": ["221"], "banking": True, "paid": [[0, to, 10] for to in paid]}
    assert _paid(event, (NAMES * 2)[:seats]) == said


def test_a_leavers_go_is_marked_and_no_one_is_said_to_have_banked_who_did_not(client):
    match = played(turns=0, seats=3)
    banker, _, last = (match.seated[seat].player for seat in view_of(match).order)
    lobby.leave(match.pk, last.telegram_id)
    lobby.leave(match.pk, banker.telegram_id)
    assert f"{banker} (leaving, so I threw)" in caption(match)

    match = play.play_on(Match.objects.get(pk=match.pk), random.Random(0), None)
    assert "Played automatically" in replay(client, match).text


def test_everyone_has_banked_only_if_they_have():
    assert "everyone has banked" in caption(played(seats=3))

    match = played(turns=0, seats=3)
    lobby.leave(match.pk, match.seated[view_of(match).order[-1]].player.telegram_id)
    match = play.play_on(Match.objects.get(pk=match.pk), random.Random(0), None)
    assert "no one is left to bank" in caption(match)


def test_a_reversal_shows_on_the_replay_page_and_in_the_record(client):
    match = played(seats=3)
    paid = match.transfers.first()
    decisions.decide(moderator(), raised(match).pk, Decision.REVERSE, "Lag", paid.round)

    page = replay(client, match)
    assert dict(page.context["standings"]) == {
        player.name: held for player, held in points.standings(match.group)
    }
    assert "Round reversed" in page.text and "reversed by a moderator" in caption(match)
    assert corrections_of(paid.payer, match.group) == (0, 1, 0)


def test_a_voided_table_has_no_winner_and_no_rounds_that_stand(client):
    match = played(seats=3, turns=4)
    decisions.decide(moderator(), raised(match).pk, Decision.VOID, "Abuse")

    text = caption(match)
    assert "Match void" in text and "🏆" not in text and "rounds stand" not in text
    assert {held for _, held in replay(client, match).context["standings"]} == {0}
    assert corrections_of(match.opener, None) == (1, 0, 0)


def test_a_voided_duel_names_no_winner_and_no_gains():
    match = played(GameName.DRAGON)
    decisions.decide(moderator(), raised(match).pk, Decision.VOID, "Abuse")

    text = dragon_screen(Scene(Match.objects.get(pk=match.pk), "bot")).text
    assert "Match void" in text and "ratings is taken back" in text
    assert "🏆" not in text and "points ·" not in text


@pytest.mark.parametrize("cancelled", [False, True])
def test_points_in_a_record_come_with_the_match_that_moved_them(cancelled):
    match = played(seats=3, turns=4)
    if cancelled:
        factories.cancel(match.pk)
    loser, lost = points.standings(match.group)[-1]

    tally = stats.record_of(loser, match.group)[match.game]
    assert lost < 0 and (tally.matches, tally.wins, tally.points) == (1, 0, lost)


def test_a_win_whose_rounds_are_all_reversed_is_no_longer_one():
    match = played()
    winner, _ = points.standings(match.group)[0]
    assert stats.record_of(winner, None)[match.game].wins == 1

    with locked_match(match.pk) as locked:
        for number in set(match.transfers.values_list("round", flat=True)):
            reversals.reverse_round(locked, number)

    assert stats.record_of(winner, None)[match.game][:3] == (1, 0, 0)


def test_computers_are_numbered_only_among_themselves():
    match = opening.open_table(group(), player(0), "luck", policy.Terms(GameName.CHINCHIRORIN))
    for names in (["Computer"], ["Computer 1", "Computer 2"]):
        lobby.add_computer(match.pk, player(0).telegram_id)
        assert Scene(Match.objects.get(pk=match.pk), "bot").names == ["Fox", *names]

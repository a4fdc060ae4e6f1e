"""What a restore does to the matches that it brings back."""

import json
import random
from unittest.mock import patch

import pytest
from django.utils import translation

from bot.delivery.match_screen import screen_of
from bot.games.chinchirorin.chat.history import history_screen
from bot.miniapp.state import State, Viewer
from bot.models import Place, TrackedMessage
from bot.ui.scene import restored_line
from bot.ui.text import CAPTION_LIMIT, length, plain
from core import audit, restored_matches
from core.competitions import season_scores, seasons
from core.demo import play
from core.finding import offers
from core.games.policy import Terms
from core.games.registry import position_of
from core.ledger.points import gains
from core.matches import aborts, deadlines, direct_duels, lobby, opening, records
from core.models import GameName, Match, Status
from core.models.locks import locked_match
from core.moderation import reversals
from core.numbers import signed
from core.refusals import Refused, Why
from tests.bot.games.chinchirorin.test_screens import full_table
from tests.core.factories import balances, group, played, player

pytestmark = pytest.mark.django_db

DICE, DRAGON = GameName.CHINCHIRORIN, GameName.DRAGON
WHY = "Restored from a backup"


def restore(match):
    restored_matches.take_stakes_off()
    return Match.objects.get(pk=match.pk)


def to_the_end(match):
    match = play.play_on(match, random.Random(2))
    assert list(audit.findings()) == [] and records.fault_in(match) is None
    return match


def in_chat(match, place=Place.BOARD, seat=None):
    return plain(screen_of(TrackedMessage(match=match, place=place, seat=seat), "bot").text)


def on_board(match):
    [shown] = State(match).render([Viewer(None, "en")]).values()
    return json.loads(shown)["view"]


def waiting(people):
    match = opening.open_table(group(), player(0), "0", Terms(DICE))
    show(match)
    for number in range(1, people):
        lobby.join(match.pk, player(number), str(number))
    return match


def show(match):
    with locked_match(match.pk) as match:
        deadlines.shown(match)


def test_a_dice_table_keeps_what_it_paid_and_pays_no_more(client):
    season = seasons.start(group(), seasons.draft(group(), "Cup", [DICE], None, None).pk)
    match = played(turns=5, seats=4)
    paid, moves = balances(match), match.move_count
    assert match.transfers.exists()
    match = restore(match)
    assert WHY in in_chat(match) and WHY in on_board(match)["notice"]

    # Restored once more, later on.
    match = to_the_end(restore(play.play_on(match, random.Random(2), match.turn + 4)))
    assert any(
        event.get("paid") for m in match.moves.filter(number__gt=moves) for event in m.events
    )
    assert balances(match) == paid and WHY in in_chat(match)
    assert sum(abs(points) for _, points in season_scores.standings(season)) > 0
    assert f"From move {moves + 1} on" in client.get(f"/replay/{match.slug}/").text

    with locked_match(match.pk) as match:
        reversals.void(match)
    assert list(audit.findings()) == []


def test_a_dice_table_shows_only_the_points_that_the_ledger_holds(client):
    match = restore(played(turns=5, seats=4))
    net = gains(match.transfers.all())
    booked = [net[seat.player_id] for seat in match.seated]
    match = play.play_on(match, random.Random(2), match.turn + 5)
    assert match.is_open and list(position_of(match).points) != booked

    for shown in (match, to_the_end(Match.objects.get(pk=match.pk))):
        assert [seat["points"] for seat in on_board(shown)["seats"]] == booked
        for seat, points in zip(shown.seated, booked, strict=True):
            assert f"{seat.player.name}  {signed(points)}" in in_chat(shown)
            history = plain(history_screen(shown, seat).text)
            assert not points or f"In all: {signed(points)}\n" in history
    page = client.get(f"/replay/{match.slug}/").context
    assert sorted(points for _, points in page["standings"]) == sorted(booked)
    assert [points for _, points in page["steps"][-1].points] == booked


def test_the_audit_misses_no_payment_from_before_the_restore():
    match = restore(played(turns=5, seats=4))
    match.transfers.latest("pk").delete()
    assert "is not in the ledger" in audit.faults_in_match(match)[0]


@pytest.mark.parametrize("direct", [False, True])
def test_a_duel_goes_on_for_no_points_or_rating_and_says_why(direct):
    if direct:
        match = direct_duels.start_duel(player(0), player(1), Terms(DRAGON, quick=True))
        match = play.play_on(match, random.Random(1), 4)
    else:
        match = played(DRAGON, turns=4)
    match = restore(match)
    assert WHY in in_chat(match, Place.PRIVATE, 0) and WHY in on_board(match)["notice"]
    match = to_the_end(match)
    assert (match.rated_number, match.unrated, match.transfers.count()) == (None, "", 0)
    assert WHY in in_chat(match) and "rated" not in in_chat(match)


def test_leaving_a_restored_duel_is_not_held_against_anyone():
    match = restore(played(DRAGON, turns=0))
    lobby.leave(match.pk, player(0).telegram_id)
    with patch.object(aborts, "LIMIT", 1):
        assert aborts.paused_until(player(0)) is None


def test_finished_matches_and_those_with_a_computer_are_left_alone():
    played()
    play.start(group(), [player(0)], Terms(DRAGON, computer="easy", computers=1))
    before = list(Match.objects.order_by("pk").values())
    restored_matches.take_stakes_off()
    assert list(Match.objects.order_by("pk").values()) == before


def test_a_lobby_of_one_keeps_its_stakes_under_a_new_secret_that_is_shown_first():
    before = waiting(1)
    match = restore(before)
    assert match.secret != before.secret and match.commitment in in_chat(match)
    with pytest.raises(Refused) as refused:
        lobby.join(match.pk, player(1), "1")
    assert refused.value.why is Why.LOBBY_NOT_SHOWN
    show(match)
    lobby.join(match.pk, player(1), "1")
    assert to_the_end(lobby.go(match.pk, player(0).telegram_id)).venue.for_points


def test_an_invitation_stays_rated_under_a_new_secret():
    before = offers.invite(player(0), "0", Terms(DRAGON))
    match = offers.accept(restore(before).offer.token, player(1), "1")
    assert match.status == Status.LIVE and match.secret != before.secret and not match.friendly
    assert audit.faults_in_match(match) == []


def test_a_lobby_that_knows_several_lucks_is_for_no_points_whoever_comes_or_goes():
    before = waiting(2)
    match = restore(before)
    assert match.commitment == before.commitment and WHY in in_chat(match)
    lobby.join(match.pk, player(2), "2")
    lobby.leave(match.pk, player(1).telegram_id)
    match = to_the_end(lobby.go(match.pk, player(0).telegram_id))
    assert not match.transfers.exists()


def test_the_reason_fits_beside_twelve_long_names():
    match = restore(full_table())
    while match.is_open:
        match = play.play_on(match, random.Random(0), match.turn + 11)
        for language in ("ja", "vi", "en"):
            with translation.override(language):
                text = in_chat(match)
                assert length(text) <= CAPTION_LIMIT and restored_line(match) in text

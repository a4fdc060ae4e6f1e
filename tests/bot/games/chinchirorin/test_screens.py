"""A full table's captions, and a player's history."""

import random
import re
from unittest.mock import patch

import pytest
from django.utils import translation

from bot.delivery.match_screen import screen_of
from bot.games.chinchirorin.chat.history import history_screen
from bot.models import Place, TrackedMessage
from bot.ui.text import CAPTION_LIMIT, TEXT_LIMIT, length, plain
from core.demo import play
from core.games.policy import Terms
from core.games.registry import view_of
from core.matches.moves import make_move
from core.numbers import signed
from core.people.players import meet_player
from tests.core import factories

pytestmark = pytest.mark.django_db


def full_table():
    players = [meet_player(n + 1, f"{chr(65 + n)}🦊 {'long name ' * 6}", "en") for n in range(12)]
    with patch("core.matches.opening.secrets", token_bytes=random.Random(3).randbytes):
        return play.start(factories.group(), players, Terms("chinchirorin", rate=1000))


def caption_of(match):
    return plain(screen_of(TrackedMessage(match=match, place=Place.BOARD), "bot").text)


def test_twelve_long_names_fit_with_this_rounds_payments_and_the_last_round():
    match = full_table()
    while match.is_open:
        match = play.play_on(match, random.Random(0), match.turn + 4)
        newest = match.moves.latest("number").round
        for language in ("ja", "vi", "en"):
            with translation.override(language):
                text = caption_of(match)
            assert length(text) <= CAPTION_LIMIT
            assert text.count("· 🏦") == min(newest, 2)
        assert f"Round {newest} ·" in text
        assert text.count("×") == match.transfers.filter(round=newest).count()


def test_the_rows_say_who_has_tapped_and_who_is_awaited():
    match = full_table()
    early = match.seated[view_of(match).waiting[4]]
    text = caption_of(make_move(match, early.player, None, "throw").match)
    assert re.findall("^✅ (.)", text, re.MULTILINE) == [early.player.name[0]]
    assert len(re.findall("^⏳ ", text, re.MULTILINE)) == 10


def test_history_has_every_round_that_moved_a_players_points():
    match = play.play_on(full_table(), random.Random(0))
    seat = match.seated[0]
    paid = match.transfers.filter(payer=seat.player) | match.transfers.filter(payee=seat.player)
    pages = dict.fromkeys(plain(history_screen(match, seat, n).text) for n in range(1, 12))
    listed = [int(number) for number in re.findall(r"Round (\d+) ·", "".join(pages))]
    assert len(pages) > 1 and listed == sorted({each.round for each in paid})
    assert all(length(page) <= TEXT_LIMIT and signed(seat.points) in page for page in pages)

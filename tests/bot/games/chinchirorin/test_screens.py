"""A full table's captions, and a player's history."""

import random
import re
from unittest.mock import patch

import pytest
from django.utils import translation

from bot.delivery.match_screen import screen_of
from bot.games.chinchirorin.chat.history import history_screen
from bot.games.chinchirorin.chat.news import told
from bot.games.chinchirorin.chat.rounds import glossed_hand
from bot.models import Place, TrackedMessage
from bot.ui.text import CAPTION_LIMIT, TEXT_LIMIT, length, plain
from core.demo import play
from core.games.policy import Terms
from core.games.protocol import By
from core.games.registry import view_of
from core.matches.moves import make_move
from core.numbers import signed
from core.people.players import meet_player
from tests.core import factories

pytestmark = pytest.mark.django_db


def full_table(name="🦊 " + "long name " * 6):
    players = [meet_player(n + 1, f"{chr(65 + n)}{name}", "en") for n in range(12)]
    with patch("core.matches.opening.secrets", token_bytes=random.Random(3).randbytes):
        return play.start(factories.group(), players, Terms("chinchirorin", rate=1000))


def caption_of(match):
    return plain(screen_of(TrackedMessage(match=match, place=Place.BOARD), "bot").text)


def test_twelve_long_names_fit_with_the_last_throw():
    match = full_table()
    while match.is_open:
        match = play.play_on(match, random.Random(0), match.turn + 4)
        last = view_of(match).last_go
        for language in ("ja", "vi", "en"):
            with translation.override(language):
                text = caption_of(match)
                assert glossed_hand(last.throws) in text.split("\n\n")[0]
            assert length(text) <= CAPTION_LIMIT


def test_a_full_table_is_told_in_few_words():
    match, counts = full_table(name=""), []
    while (match := play.play_on(match, random.Random(0), match.turn + 1)).is_open:
        counts.append(len(caption_of(match).split()))
    assert max(counts) <= 80


@pytest.mark.parametrize(
    ("throw", "paid", "words"),
    [
        ("111", [1, 0, 100], "🎉💰 JACKPOT ×10 💰🎉\nFox throws Pinzoro (1-1-1, the top hand)."),
        ("555", [1, 0, 50], "🎉💰 JACKPOT ×5 💰🎉\nFox throws Triple 5s (5-5-5)."),
        ("465", [1, 0, 20], "Fox throws Shigoro (4-6-5, the winning run). Crane pays 20 to Fox."),
        ("spill", [0, 1, 10], "Fox throws Shonben (a die spilled). Fox pays 10 to Crane."),
    ],
)
def test_a_throw_is_a_sentence_and_a_triple_is_a_jackpot(throw, paid, words):
    event = {"kind": "threw", "seat": 0, "banking": False, "throws": [throw], "paid": [paid]}
    assert plain(told(event, By.PLAYER, ["Fox", "Crane"], 10)).startswith(words)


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

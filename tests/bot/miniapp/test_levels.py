"""Beating the computer's levels in the app."""

import random

import pytest
from playwright.sync_api import expect

from core.demo import play
from core.games.policy import Terms
from core.games.protocol import By
from core.matches import moves
from core.models import Match
from core.models.locks import locked_match
from tests.bot.miniapp.client import user_at
from tests.bot.miniapp.screen import Screen
from tests.core.factories import group, player
from tests.faults.tables import DRAGON, fresh


def ended(level, loser=1, **help_had):
    terms = Terms(DRAGON, computer=level, quick=True)
    match = play.play_on(play.start(group(), [player(0)], terms), random.Random(1), 4)
    Match.objects.filter(pk=match.pk).update(**help_had)
    with locked_match(match.pk) as match:
        moves.quit_match(match, match.seated[loser], By.PLAYER)
    return fresh(match)


@pytest.fixture
def won(fox, page):
    """In the private chat, where a rematch needs no word from Telegram."""
    words = ["easy", "quick", "classic", "1d"]
    page(fox).http.post("matches", json={"game": DRAGON, "words": words}).raise_for_status()
    match = play.play_on(Match.objects.get(), random.Random(1), 4)
    with locked_match(match.pk) as match:
        moves.quit_match(match, match.seated[1], By.COMPUTER)
    return fresh(match)


def test_only_an_unaided_win_beats_a_level_and_none_follows_the_last(page):
    def beaten(match):
        return page(user_at(match, 0)).state(match)["view"]["beaten"]

    for match in (ended("easy", 0), ended("easy", hinted=True), ended("easy", take_backs=1)):
        assert beaten(match) is None
    assert beaten(ended("normal"))["next"] == {"level": "hard", "label": "Next: Hard"}
    assert beaten(ended("master")) == {"text": "🏅 Level beaten: Master", "next": None}


def test_a_win_leads_to_the_next_level_on_the_same_terms(root, telegram, phone, page, fox, won):
    for level in ("soft", 1):
        assert page(fox).post(won, "/rematch", level=level).status_code == 400
    # An open rematch at the old level must not stand in for it.
    page(fox).post(won, "/rematch").raise_for_status()
    own = Screen(phone, root, telegram, fox, won)
    expect(own.dialog).to_contain_text("Level beaten: Easy")
    own.button("Next: Normal").tap()
    expect(phone.get_by_text("Computer (normal)").first).to_be_visible()
    match = Match.objects.latest("pk")
    assert (match.seated[1].computer, match.rules, match.clock) == ("normal", won.rules, 86400)

    own.button("Home").tap()
    own.way_in("Computer").tap()
    expect(phone.get_by_role("radio", name="Normal")).to_be_checked()
    expect(phone.get_by_role("radio", name="Beaten")).to_have_accessible_name("Easy Beaten")

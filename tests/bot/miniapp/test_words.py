"""The app has no place to type a command, so nothing that it shows names one."""

import re

import pytest
from django.conf import settings
from django.utils import timezone, translation

from bot.dispatch.routes import COMMANDS
from bot.features.lobby.terms import read_terms
from bot.miniapp import rules
from bot.miniapp.api import live_boards
from bot.miniapp.page_json import page_json
from bot.miniapp.refusals import ApiWhy, explain
from bot.ui.refusals import UserError, refusal_text
from bot.ui.text import plain
from core.games.registry import POLICIES
from core.refusals import Refused, Why
from tests.bot.miniapp.test_page_files import SHELL

COMMAND = re.compile(rf"(?<![<\w])/({'|'.join(COMMANDS)})\b", re.ASCII)
NUMBERS = "aborts boards bytes chat_id days duels example fewest highest length longest lowest "
NUMBERS += "matches minutes most offers reviews seconds shortest"
FACTS = dict.fromkeys(NUMBERS.split(), 3) | {"name": "Dr. /dice", "game": "dragon"}
FACTS |= {"until": timezone.now(), "date": "2027-01-01", "shape": "JSON"}


@pytest.fixture(params=dict(settings.LANGUAGES), autouse=True)
def language(request):
    with translation.override(request.param):
        yield


def test_every_refusal_gives_its_cause_and_no_command():
    assert COMMAND.search(refusal_text(Refused(Why.GAME_OFF)))
    for why in (*Why, *ApiWhy):
        for special in ({}, {"until": None}, {"or_admin": True}):
            reason = explain(Refused(why, **FACTS | special))[1]["reason"]
            assert len(reason) > 5 and not COMMAND.search(reason), (why, reason)
    house_rule = explain(Refused(Why.RATE_OUT_OF_RANGE, **FACTS, house_rule=True))[1]["reason"]
    assert "3" in house_rule and not COMMAND.search(house_rule)


@pytest.mark.parametrize("words", ["soft", "1 2", "1m 1h", "easy hard", "1.5", "9" * 30])
def test_bad_terms_give_their_cause_and_no_command(words):
    with pytest.raises(UserError) as raised:
        read_terms("dragon", words.split())
    reason = explain(raised.value)[1]["reason"]
    assert reason and str(raised.value).startswith(reason) and not COMMAND.search(reason)


def test_no_word_of_the_page_or_the_rules_names_a_command(db):
    pages = [page for game in POLICIES for page in rules.guide(game)["pages"]]
    assert len(pages) > 10
    for text in (str(page_json(live_boards())), *(plain(page["text"]) for page in pages)):
        assert not COMMAND.search(text), text


def test_no_other_text_of_the_app_names_a_command():
    """Its own, a board's, and the games' events and endings."""
    root = SHELL.parents[2]
    places = "bot/miniapp/*.py", "bot/games/*/live/*.py", "core/games/*/words.py"
    source = "".join(path.read_text() for place in places for path in root.glob(place))
    calls = re.findall(r'gettext\w*\(((?:\s*"[^"]*",?)+)', source)
    assert len(calls) > 200
    for call in calls:
        text = "".join(re.findall(r'"([^"]*)"', call))
        assert not COMMAND.search(f"{text} {translation.gettext(text)}"), text

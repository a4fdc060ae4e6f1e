"""Where standings, seasons and tournaments meet other features."""

from datetime import date

import pytest
from django.utils import translation

from bot.features.seasons.handlers import read_season
from bot.features.standings.screens import table_picture
from bot.features.standings.top import read_choice, top_screen
from bot.games.dragon.resigning import cost_text
from bot.routing.parsing import folded
from core.competitions import seasons
from core.competitions.tournaments import organising, picture
from core.competitions.tournaments.overview import Overview
from core.games.registry import POLICIES
from core.models import Group, Notice, NoticeKind
from core.people.players import meet_player
from core.privacy import erasure
from tests.core.competitions.tournaments.factories import live, opened, person, play_out, started
from tests.core.factories import group

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("language", ["en", "ja", "vi"])
def test_top_and_season_understand_the_words_that_the_bot_itself_uses(language):
    with translation.override(language):
        first, second, _ = top_screen(group(), None, "week").buttons
        for name, policy in POLICIES.items():
            for called in (str(policy.presentation.title), *policy.presentation.nicknames):
                assert read_season(f"Cup {called}", date(2027, 1, 1)) == ("Cup", [name], None)
                for each in (*first, *second):
                    words = folded(f"{called} {each.label.removeprefix('✓ ')}").split()
                    assert read_choice(words) == (name, each.data.split(":")[1])


def test_after_a_cancel_top_says_that_its_season_is_the_finished_one():
    for name, stop in (("Old", seasons.end_now), ("New", seasons.cancel)):
        draft = seasons.draft(group(), name, list(POLICIES), None, None)
        stop(group(), seasons.start(group(), draft.pk).pk)
    shown = top_screen(group(), None, "season").text
    assert shown.startswith("<b>Old") and "Final table" in shown


def test_the_question_before_giving_up_names_the_loss_while_the_tournament_runs():
    cup = started(3)
    (duel,) = live(cup).values()
    assert cost_text(duel, 0) == "It counts as a loss in the tournament."
    organising.cancel(cup.pk, True)
    assert "no one pays" in cost_text(duel, 0)


def test_a_champion_or_season_whose_name_cannot_be_drawn_is_not_a_blank(monkeypatch):
    cup = play_out(started(3))
    champion = meet_player(person(1).telegram_id, "สมชาย", "en")
    monkeypatch.setattr(picture, "_draw_bracket", lambda title, state, columns: state)
    assert picture.draw(Overview(cup)) == f"Champion: #{champion.pk}"
    assert table_picture("ฤดู 2027-01", "", []).key == table_picture("Season 2027-01", "", []).key


def test_being_forgotten_has_a_tournaments_picture_redrawn(django_capture_on_commit_callbacks):
    cup = opened(1)
    cup.refresh_from_db()
    drawn = cup.version
    with django_capture_on_commit_callbacks(execute=True):
        assert erasure.request(person(1))
    cup.refresh_from_db()
    assert cup.version > drawn


def test_an_admins_cancel_of_a_season_is_announced_in_the_topic_that_the_bot_is_kept_to():
    season = seasons.start(group(), seasons.draft(group(), "Cup", list(POLICIES), None, 5).pk)
    Group.objects.update(topic=9)
    seasons.cancel(group(), season.pk)
    assert Notice.objects.get(kind=NoticeKind.SEASON_OVER).topic == 9

"""A void moves no rating without a word, to staff before it and to players after."""

import pytest
from django.utils.html import strip_tags

from admin_site.cases.voiding import void_url
from admin_site.parts.wording import page_url
from bot.features.notices.screens import notice_screen
from bot.features.standings.screens import stats_screen
from core.models import Decision, Notice, NoticeKind
from core.moderation import decisions, voids
from core.numbers import signed
from tests.core.factories import player, raised
from tests.core.moderation.test_voids import duel, ratings, ratings_after

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _short_duels_are_rated(monkeypatch):
    monkeypatch.setattr("core.ledger.ratings.TURNS_EACH", 1)


def test_staff_see_whose_rating_will_move_before_they_decide(as_admin):
    first, last = duel(0, 1), duel(0, 2)
    now, afterwards = ratings(), ratings_after((0, 2))
    others = f"the rating of 1 other player, by {abs(afterwards[2] - now[2])}."

    case = strip_tags(as_admin.get(page_url(raised(first))).text)
    assert f"Fox: rating {now[0]} → {afterwards[0]}" in case
    assert f"Crane: rating {now[1]} → 1000" in case
    assert others in case
    assert others in as_admin.get(void_url([first.pk])).text
    assert "other player" not in as_admin.get(void_url([last.pk])).text


def test_stats_say_what_voids_did_to_each_rating(owl):
    duels, moved = [duel(0, 1), duel(1, 0), duel(0, 2)], [0] * 4
    for match in duels[:2]:
        before = ratings()
        voids.void_matches(owl, [match.pk], "Farming")
        moved = [
            so_far + new - old for so_far, new, old in zip(moved, ratings(), before, strict=True)
        ]

    assert moved[2]
    for number in range(3):
        line = f"Rating moved by voided duels: {signed(moved[number])} in all"
        assert line in stats_screen(player(number), {}).text
    assert "voided" not in stats_screen(player(3), {}).text


@pytest.mark.parametrize("by_case", [True, False])
@pytest.mark.parametrize(("later", "told"), [((1, 2), True), ((2, 3), False)])
def test_the_chat_is_told_when_later_duels_are_rated_again(owl, by_case, later, told):
    match = duel(0, 1)
    duel(*later)
    if by_case:
        decisions.decide(owl, raised(match).pk, Decision.VOID, "Farming")
    else:
        voids.void_matches(owl, [match.pk], "Farming")

    notice = Notice.objects.get(kind__in=(NoticeKind.CASE_DECIDED, NoticeKind.MATCHES_VOIDED))
    assert ("Later duels are rated again" in notice_screen(notice).text) == told

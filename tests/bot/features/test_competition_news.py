"""Who is crowned, and what players are told of a season or a tournament."""

from datetime import timedelta

import pytest
from django.utils import timezone

from bot.features.notices.screens import notice_screen
from bot.features.seasons.screens import champions_screen
from bot.features.standings.top import top_screen
from bot.games.registry import FRONTENDS
from bot.ui.scene import Scene
from bot.ui.text import plain
from core.competitions import seasons
from core.competitions.tournaments import entries, league_table
from core.models import Bar, Notice, NoticeKind, Player, Sanction
from core.moderation import sanctions
from core.people.players import meet_player
from core.pictures.lettering import lettering
from core.privacy import erasure
from tests.core.competitions.tournaments.factories import (
    LEAGUE,
    abort,
    end,
    later,
    live,
    person,
    play_out,
    started,
    stay_away,
    told,
    work,
)
from tests.core.factories import admin, group, played

pytestmark = pytest.mark.django_db


def season_with(points=None):
    """By player."""
    draft = seasons.draft(group(), "Cup", ["chinchirorin"], timezone.localdate(), None)
    season = seasons.start(group(), draft.pk)
    for player, won in (points or {}).items():
        season.scores.create(player=player, game="chinchirorin", points=won, matches=1)
    return season


def podium(season):
    seasons.end_now(group(), season.pk)
    return said(Notice.objects.filter(kind=NoticeKind.SEASON_OVER))[-1]


def said(notices):
    return [plain(notice_screen(notice).text) for notice in notices.order_by("pk")]


def champions():
    return plain(champions_screen(group()).text)


def ban(player, where=None):
    return sanctions.impose(admin(), sanctions.Penalty(Sanction.Kind.BAN, player, where), "Cheat.")


def test_a_banned_leader_is_not_crowned_even_once_the_ban_is_lifted():
    season = season_with({person(1): 500, person(2): 100, person(3): -600})
    sanction = ban(person(1))
    for text in (plain(top_screen(group(), None, "season").text), podium(season)):
        assert "🥇 Name2" in text and "Name1" not in text and "banned" in text
    sanctions.lift(sanction.author, sanction.pk, "Served.")
    assert "Name2 Surname · +100" in champions()


def test_a_leader_does_not_escape_a_ban_by_being_forgotten_first():
    season = season_with({person(1): 500, person(2): 100, person(3): -600})
    season.ends_at += timedelta(days=1)
    season.save()
    assert erasure.request(person(1))
    with later(timedelta(minutes=5)):
        ban(person(1))
        assert "🥇 Name2" in podium(season)


@pytest.mark.parametrize("what", ["bar", "ban elsewhere", "lapsed ban", "ban after the end"])
def test_no_other_penalty_costs_a_seasons_title(what):
    season = season_with({person(1): 500, person(2): -500})
    if what == "bar":
        Bar.objects.create(group=group(), player=person(1))
    elif what == "ban elsewhere":
        ban(person(1), group(2))
    elif what == "lapsed ban":
        ban(person(1))
        Sanction.objects.update(until=timezone.now() - timedelta(seconds=1))
    assert "banned" not in podium(season)
    if what == "ban after the end":
        ban(person(1))
    assert "Name1 Surname · +500" in champions()


@pytest.mark.parametrize("leader", [0, 500])
def test_a_season_in_which_no_one_ends_ahead_has_no_champion(leader, client):
    season = season_with({person(1): leader, person(2): -leader})
    if leader:
        ban(person(1))
    assert "no champion" in podium(season)
    assert "No one has been crowned" in champions()
    assert "🥇" not in top_screen(group(), None, "season").text
    assert "place-1" not in client.get(f"/season/{season.slug}/").content.decode()


def test_namesakes_are_told_apart_on_a_podium_and_among_champions():
    one, other = (meet_player(number, "Minh", "vi") for number in (1, 2))
    first = season_with({one: 9, person(2): 2, person(3): 1, other: -12})
    assert f"🥇 Minh #{one.pk}" in podium(first)
    first.scores.filter(player=other).delete()
    podium(season_with({other: 5, person(2): -5}))
    cup = play_out(started(3))
    Player.objects.filter(pk=cup.champion_id).update(name="Minh")
    names = [line.split(" · ")[0] for line in champions().splitlines()[1:]]
    assert names == [f"Minh #{pk}" for pk in (cup.champion_id, other.pk, one.pk)]


def test_a_narrow_place_in_a_bracket_keeps_a_namesakes_number():
    drawn = [lettering(f"Maximilian #{number}", 33, 150).mask for number in (1234, 1235)]
    assert drawn[0].tobytes() != drawn[1].tobytes() and drawn[0].width <= 150


def test_a_match_past_the_daily_three_says_that_it_did_not_count():
    season_with()
    matches = [played(seed=seed) for seed in range(1, 5)]
    texts = [FRONTENDS[match.game].screen(Scene(match, "bot")).text for match in matches]
    assert ["Not counted in the season" in text for text in texts] == [False, False, False, True]


def test_the_title_of_a_winner_who_is_banned_during_the_final_goes_to_the_other_finalist():
    cup = started(3)
    end(live(cup)[2, 3], 2)
    final = live(work(cup))[1, 2]
    ban(person(1))
    end(final, 1)
    assert work(cup).champion == person(2)
    assert "came first is banned" in said(told("over"))[0]


def test_a_finalist_who_did_not_play_inherits_no_title():
    cup = started(3)
    end(live(cup)[2, 3], 2)
    final = live(work(cup))[1, 2]
    ban(person(1))
    abort(final, 2)
    assert work(cup).champion is None
    assert "has no champion.\n⚖️" in said(told("over"))[0]


def test_a_league_leader_who_is_banned_after_their_last_pairing_is_passed_over():
    league = started(3, LEAGUE)
    for pair in ((2, 3), (1, 3)):
        end(live(work(league))[pair], 3)
    ban(person(3))
    assert play_out(league).champion == person(1)


def test_a_league_that_everyone_has_left_announces_no_more_rounds():
    league = started(4, LEAGUE)
    for number in range(1, 5):
        entries.leave(league.pk, person(number))
    assert work(league).is_over
    assert [notice.facts["round"] for notice in told("round")] == [1]
    assert not told("walkover").exists()


def test_a_walkover_or_a_bye_is_told_in_private_with_what_comes_next():
    cup = started(3)
    match = live(cup)[2, 3]
    match.seats.update(board_open_until=timezone.now())
    other = stay_away(match)
    abort(live(work(cup))[1, other], 1)
    work(cup)
    heard = told("walkover").filter(group=None).order_by("pk")
    assert [notice.player for notice in heard] == [person(1), person(other), person(other)]
    bye, semi_final, final = said(heard)
    assert "no opponent" in bye and "Your next duel" in bye
    assert "by walkover" in semi_final and "Your next duel" in semi_final
    assert "by walkover" in final and "your last pairing" in final


def test_whoever_sits_out_a_leagues_last_round_is_promised_no_further_duel():
    league = started(3, LEAGUE)
    entries.leave(league.pk, person(1))
    play_out(league)
    assert "your last pairing" in said(told("walkover").filter(player=person(3)))[0]


def test_the_group_is_told_why_two_draws_have_a_winner():
    cup = started(3)
    for _ in range(2):
        end(live(work(cup))[2, 3], None)
    work(cup)
    (line,) = said(told("on_seed").filter(group=group()))
    assert "Name2 and Name3 drew twice, so Name2 wins as the higher seed" in line


@pytest.mark.parametrize(
    ("winners", "champion", "why"),
    [
        (
            {(1, 2): 2, (1, 3): 1, (1, 4): 1, (2, 3): 2, (2, 4): 4, (3, 4): 3},
            2,
            "Name1, and ahead in",
        ),
        ({(1, 3): 1, (2, 3): 2, (2, 4): 4, (3, 4): 3, (1, 4): 1}, 1, ""),
        ({}, 1, "Name2, Name3, Name4. Neither"),
    ],
)
def test_the_group_is_told_what_broke_a_tie_for_a_leagues_title(winners, champion, why):
    assert play_out(started(4, LEAGUE), winners.get).champion == person(champion)
    (text,) = said(told("over"))
    assert f"Level on points with {why}" in text if why else "Level" not in text


def test_wins_part_those_whose_duel_was_drawn():
    drawn = [league_table.Score(seeds, None, True) for seeds in ((1, 2), (1, 3), (1, 4))]
    scores = [*drawn, league_table.Score((2, 3), 2)]
    lines = league_table.standings(4, scores)
    assert league_table.tie_break(*lines[:2], lines, scores) is league_table.TieBreak.WINS
    assert [line.seed for line in lines[:2]] == [2, 1]

import random
from functools import partial

import pytest
from openskill.models import PlackettLuce

from core import audit
from core.competitions import season_scores, seasons
from core.demo import play
from core.games.policy import Terms
from core.matches import lobby
from core.matches.direct_duels import start_duel
from core.models import AuditEntry, GameName, Match, Notice, NoticeKind, Player, Seat, Transfer
from core.moderation import voids
from core.moderation.denials import Denial
from core.privacy import erasure
from tests.core.competitions.tournaments import factories as tournaments
from tests.core.factories import balances, group, mid_round, moderator, played, player
from tests.core.moderation.test_disputes import why
from tests.core.moderation.test_races import at_once

pytestmark = [pytest.mark.django_db, pytest.mark.postgresql]

QUICK = Terms(GameName.DRAGON, quick=True)


@pytest.fixture(autouse=True)
def _short_duels_are_rated(monkeypatch):
    monkeypatch.setattr("core.ledger.ratings.TURNS_EACH", 1)


def under_way(*numbers):
    return play.play_on(play.start(group(), [*map(player, numbers)], QUICK), random.Random(1), 2)


def duel(winner, loser):
    return lobby.leave(under_way(winner, loser).pk, player(loser).telegram_id)


def ratings():
    return [player(number).rating for number in range(4)]


def ratings_after(*results):
    """Straight from the library."""
    model = PlackettLuce()
    skills = [model.rating() for _ in range(4)]
    for winner, loser in results:
        [skills[winner]], [skills[loser]] = model.rate([[skills[winner]], [skills[loser]]])
    return [round(40 * skill.mu) for skill in skills]


def told():
    return list(Notice.objects.filter(kind=NoticeKind.MATCHES_VOIDED).order_by("pk"))


def test_ratings_become_what_they_would_be_had_the_void_duels_never_been_played():
    results = [(2, 0), (0, 1), (2, 3), (0, 1), (0, 2), (3, 2)]
    duels, heron = [duel(*result) for result in results], moderator()
    farmed = [duels[1].pk, duels[3].pk]
    promised = voids.plan(heron, farmed).ratings()
    assert ratings() == ratings_after(*results)

    voids.void_matches(heron, farmed, "Farming")
    assert ratings() == ratings_after((2, 0), (2, 3), (0, 2), (3, 2))
    assert promised == {each.pk: each.rating for each in Player.objects.all()}
    duel(1, 3)
    voids.void_matches(heron, [duels[0].pk], "That too")
    assert ratings() == ratings_after((2, 3), (0, 2), (3, 2), (1, 3))
    assert not list(audit.findings())


@pytest.mark.parametrize(
    ("model", "damage", "finding"),
    [
        (Player, {"skill": 30}, "the rating is not"),
        (Player, {"uncertainty": 1}, "the rating is not"),
        (Seat, {"rating_change": 7}, "its rating change is not"),
        (Seat, {"lost": False}, "rated on another result"),
        (Match, {"rated_number": None}, "whether it was rated"),
    ],
)
def test_the_audit_finds_a_rating_that_the_duels_do_not_lead_to(model, damage, finding):
    duel(0, 1)
    model.objects.update(**damage)
    assert any(finding in each for each in audit.findings())


def test_a_set_gives_back_what_its_preview_said_and_tells_each_chat_once():
    seasons.start(group(), seasons.draft(group(), "Cup", ["chinchirorin"], None, None).pk)
    matches = [played(seed=1), played(seed=2, seats=3), mid_round(), played(where=group(2))]
    ids, heron = [match.pk for match in matches], moderator()
    held = {match.group_id: balances(match) for match in matches}
    assert season_scores.standings(seasons.latest(group()))
    plan = voids.plan(heron, ids)
    assert {at: {pk: -n for pk, n in back} for at, back in plan.points().items()} == held

    voids.void_matches(heron, ids, "Farming", plan.terms)
    assert not any(map(balances, matches)) and not list(audit.findings())
    assert not season_scores.standings(seasons.latest(group()))
    assert [(each.group, each.facts["matches"]) for each in told()] == [
        (group(), ids[:3]),
        (group(2), ids[3:]),
    ]
    assert why(voids.void_matches, heron, ids, "Again") == Denial.NOTHING_TO_VOID


def test_one_match_out_of_reach_or_changed_since_the_preview_stops_the_whole_set():
    own, other, live = played(), played(where=group(2)), mid_round()
    heron = moderator(groups=[group()])
    void = partial(why, voids.void_matches, heron)
    terms = voids.plan(heron, [own.pk, live.pk]).terms
    play.play_on(live, random.Random(0))
    assert void([own.pk, live.pk], "Farming", terms) == Denial.CHANGED_MEANWHILE
    assert void([own.pk, other.pk], "Farming") == Denial.NO_SUCH_MATCH
    assert void([own.pk], " ") == Denial.NO_REASON
    assert void(range(voids.MOST_AT_ONCE + 1), "Farming") == Denial.TOO_MANY_MATCHES
    assert not Transfer.objects.exclude(reverses=None) and not told()


def test_both_players_of_a_direct_duel_are_told_in_private():
    match = start_duel(player(0), player(1), QUICK)
    voids.void_matches(moderator(), [match.pk], "Farming")
    assert [each.player for each in told() if not each.group] == [player(0), player(1)]


def test_a_tournament_duel_voided_in_a_set_is_played_again():
    tournament = tournaments.started(4)
    first, _ = tournaments.live(tournament).values()
    voids.void_matches(moderator(), [first.pk], "Farming")
    tournaments.work(tournament)
    again = tournaments.live(tournament).values()
    assert len(again) == 2 and first not in again


def test_a_forgotten_player_leaves_the_reason_of_a_whole_set_and_can_still_be_voided():
    theirs, others, later, heron = duel(0, 1), duel(2, 3), duel(0, 2), moderator()
    fox = player(0)
    voids.void_matches(heron, [theirs.pk, others.pk], "Fox set it up")
    assert erasure.request(fox)
    entries = AuditEntry.objects.filter(action=voids.VOIDED)
    assert [entry.reason for entry in entries] == ["… set it up"] * 2

    voids.void_matches(heron, [later.pk], "That too")
    assert Player.objects.get(pk=fox.pk).rating == 1000 and not list(audit.findings())


@pytest.mark.django_db(transaction=True)
def test_voids_racing_each_other_and_duels_that_end_leave_the_ratings_sound():
    farmed = [duel(0, 1).pk, duel(0, 2).pk, duel(3, 1).pk]
    ending, voided = under_way(0, 3), under_way(1, 2)
    at_once(
        [
            partial(voids.void_matches, moderator("one"), farmed[:2], "Farming"),
            partial(voids.void_matches, moderator("two"), [voided.pk, *farmed[1:]], "Farming"),
            partial(lobby.leave, ending.pk, player(3).telegram_id),
            partial(lobby.leave, voided.pk, player(2).telegram_id),
        ]
    )
    assert ratings() == ratings_after((0, 3)) and not list(audit.findings())

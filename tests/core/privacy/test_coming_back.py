"""Being forgotten resets nothing that limits a player or protects another."""

import pytest

from admin_site.cases.forms import DecisionForm
from bot.features.finding.screens import avoided_screen
from bot.ui.text import names_of
from core.competitions import seasons
from core.finding import avoiding, offers, search
from core.games.policy import Terms
from core.matches import aborts, direct_duels, lobby
from core.models import Case, Decision, GameName, Match, Player, Sanction, SeasonScore, Status
from core.models.matches import Unrated
from core.moderation import decisions, disputes
from core.people import bans, cooling_off, members, namesakes
from core.privacy import erasure
from core.refusals import Refused, Why
from tests.core.factories import group, moderator, played, player, raised
from tests.core.finding.test_search import FULL, finished, why
from tests.core.ledger.test_ratings import resigned_after

pytestmark = pytest.mark.django_db


def forget(*numbers):
    for number in numbers:
        assert erasure.request(player(number))
    # Their losses would otherwise make every later match one for fun.
    cooling_off.CoolingOff.objects.all().delete()


def kept_apart():
    token = offers.invite(player(0), "1", FULL).offer.token
    return (
        why(offers.accept, token, player(1), "2") == Why.OPPONENT_UNAVAILABLE
        and search.find(player(0), "3", FULL).status == Status.LOBBY
        and search.find(player(1), "4", FULL).status == Status.LOBBY
    )


@pytest.mark.parametrize("forgotten", [(0,), (1,), (0, 1), (1, 0), (1, 1)])
def test_an_avoid_holds_whichever_of_the_two_is_forgotten(forgotten):
    avoiding.avoid(finished(), player(0))
    forget(*forgotten)
    assert kept_apart()
    avoiding.take_back(player(0), player(1).pk)
    assert not avoiding.kept_from(player(1))


@pytest.mark.parametrize("back_already", [False, True])
def test_an_opponent_who_has_just_been_forgotten_can_still_be_avoided(back_already):
    match = finished()
    forget(1)
    if back_already:
        player(1)
    avoiding.avoid(Match.objects.get(pk=match.pk), player(0))
    assert kept_apart()


def test_an_avoid_does_not_tell_the_name_that_someone_came_back_under():
    def listed():
        [[shown]] = avoided_screen(avoiding.avoided_by(player(0))).buttons
        return shown.label

    avoiding.avoid(finished(), player(0))
    assert listed() == "↩️ Crane"
    forget(1)
    back = player(1)
    assert back.name == "Crane"
    assert listed().startswith("↩️ Former player")
    assert [each.pk for each in avoiding.avoided_by(player(0))] == [back.pk]


def test_someone_who_comes_back_by_being_named_in_a_group_is_recognised_too():
    crane = player(1)
    avoiding.avoid(finished(), player(0))
    forget(1)
    members.note_seen(group().chat_id, crane.telegram_id, "crane_9")
    assert avoiding.kept_from(members.player_called(group(), "crane_9")) == {player(0).pk}


@pytest.mark.parametrize("back_already", [False, True])
def test_an_opponents_later_dispute_can_still_ban_them(back_already):
    match, judge, crane = played(), moderator(), player(1)
    forget(1)
    if back_already:
        offers.invite(player(1), "1", FULL)
    case = Case.objects.get(pk=raised(match).pk)
    chosen = {"sanction": Sanction.Kind.BAN, "player": crane.pk, "where": "all", "hours": "168"}
    form = DecisionForm({"decision": Decision.DISMISS, "reason": "Abuse", **chosen}, judge, case)
    assert form.is_valid(), form.errors

    decisions.decide(judge, case.pk, Decision.DISMISS, "Abuse", None, form.chosen_penalty())

    assert why(search.find, player(1), "1", FULL) == Why.BANNED
    assert not offers.standing().exists()
    assert not bans.is_kept_out(player(0).telegram_id, group())


@pytest.mark.postgresql
def test_aborts_are_counted_on_and_their_pause_goes_on():
    for _ in range(aborts.LIMIT):
        lobby.leave(direct_duels.start_duel(player(0), player(1), FULL).pk, player(0).telegram_id)
        forget(0)
    assert why(search.find, player(0), "1", FULL) == Why.TOO_MANY_ABORTS


def test_being_thrown_out_holds():
    members.note_expulsion(group(), player(0).telegram_id)
    forget(0)
    assert why(members.require_member, group(), player(0).telegram_id, None) == Why.NOT_A_MEMBER


@pytest.mark.postgresql
def test_the_days_rated_duels_are_counted_on():
    assert not any(resigned_after(10).unrated for _ in range(3))
    forget(0, 1)
    assert resigned_after(10).unrated == Unrated.TOO_OFTEN


def season():
    draft = seasons.draft(group(), "Cup", [GameName.CHINCHIRORIN], None, None)
    return seasons.start(group(), draft.pk)


@pytest.mark.postgresql
def test_the_days_season_matches_are_counted_on():
    running = season()
    for seed in range(1, 4):
        played(seed=seed)
    forget(0)
    assert played(seed=4).transfers.exists()
    assert SeasonScore.objects.filter(season=running, matches=3).count() == 2
    assert not SeasonScore.objects.filter(player=player(0)).exists()


def test_losses_in_a_season_bring_cooling_off_as_any_do():
    season().scores.create(player=player(0), game=GameName.CHINCHIRORIN, points=-5, matches=1)
    assert erasure.request(player(0))
    assert cooling_off.until([player(0)])


@pytest.mark.postgresql
def test_the_days_disputes_are_counted_on():
    match = finished()
    for _ in range(disputes.CASES_A_DAY):
        raised(match)
        Case.objects.update(status=Case.Status.DECIDED)
    forget(0)
    with pytest.raises(Refused) as refused:
        raised(direct_duels.start_duel(player(0), player(2), Terms(GameName.DRAGON)))
    assert refused.value.why == disputes.NoCase.TOO_MANY_CASES


def test_two_forgotten_players_are_told_apart_by_one_number_each():
    match = finished()
    forget(0, 1)
    seats, both = Match.objects.get(pk=match.pk).seated, list(Player.objects.order_by("pk"))
    expected = [f"Former player #{each.pk}" for each in both]
    assert [str(each) for each in both] == [str(each) for each in seats] == expected
    assert namesakes.told_apart(seats) == names_of(seats) == names_of(both) == expected
    labels = [button.label for row in avoided_screen(both).buttons for button in row]
    assert labels == [f"↩️ {name}" for name in expected]

"""Real threads on real connections. PostgreSQL locks rows; SQLite queues whole writes."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.db import connection

from core.demo import play
from core.models import Case, Decision, GameName, Notice, NoticeKind, Player, Sanction, Transfer
from core.moderation import decisions, disputes, sanctions
from core.moderation.denials import Denial
from core.moderation.disputes import NoCase
from core.people import staff_links
from core.refusals import Refused
from tests.core.factories import balances, mid_round, moderator, played, player, raised

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.postgresql]


def at_once(actions):
    """Returns the codes of the refusals."""
    gate = threading.Barrier(len(actions))

    def run(action):
        try:
            connection.ensure_connection()
            gate.wait()
            action()
        except Refused as refusal:
            return refusal.why
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as pool:
        return [why for why in pool.map(run, actions) if why]


def crew(size):
    return [moderator(f"heron{number}") for number in range(size)]


def test_of_six_moderators_deciding_one_case_exactly_one_succeeds():
    match = played(seats=3)
    case, paid = raised(match), Transfer.objects.count()
    ban = sanctions.Penalty(Sanction.Kind.BAN, player(1), None)
    void = (case.pk, Decision.VOID, "Abuse", None, ban)
    refusals = at_once([partial(decisions.decide, each, *void) for each in crew(6)])
    assert refusals == [Denial.ALREADY_DECIDED] * 5
    assert (Transfer.objects.count(), Sanction.objects.count()) == (2 * paid, 1)
    assert Notice.objects.filter(kind=NoticeKind.CASE_DECIDED).count() == 1


def test_of_six_moderators_claiming_one_case_exactly_one_succeeds():
    case = raised(played())
    refusals = at_once([partial(decisions.claim, each, case.pk) for each in crew(6)])
    assert refusals == [Denial.CLAIMED_BY_ANOTHER] * 5


def test_reversals_racing_voids_refund_each_transfer_once():
    match = played(seats=4)
    paid = Transfer.objects.count()
    verdicts = zip(crew(4), [Decision.REVERSE, Decision.VOID] * 2, strict=True)
    assert not at_once(
        [
            partial(decisions.decide, judge, raised(match, seat).pk, decision, "Lag", 1)
            for seat, (judge, decision) in enumerate(verdicts)
        ]
    )
    assert (balances(match), Transfer.objects.count()) == ({}, 2 * paid)


def test_two_voids_of_one_duel_take_its_rating_back_once():
    match = played(GameName.DRAGON)
    assert not at_once(
        [
            partial(decisions.decide, judge, raised(match, seat).pk, Decision.VOID, "Abuse")
            for seat, judge in enumerate(crew(2))
        ]
    )
    assert [each.rating for each in Player.objects.all()] == [1000, 1000]


def test_a_void_racing_the_players_leaves_no_points_behind():
    match = mid_round()
    void = partial(decisions.decide, moderator(), raised(match).pk, Decision.VOID, "Abuse")
    throws = [partial(play.play_on, match, random.Random(), match.turn + n) for n in range(4)]
    assert not at_once([void, *throws])
    assert balances(match) == {}


def test_a_flurry_of_taps_opens_one_case():
    match = played()
    assert at_once([partial(raised, match)] * 5) == [NoCase.ALREADY_OPEN] * 4


def test_the_daily_limit_holds_across_matches_disputed_at_once():
    matches = [played(seed=seed) for seed in range(disputes.CASES_A_DAY + 3)]
    at_once([partial(raised, match) for match in matches])
    assert Case.objects.count() == disputes.CASES_A_DAY


def test_a_ban_sent_several_times_is_made_once():
    ban = sanctions.Penalty(Sanction.Kind.BAN, player(1), None)
    at_once([partial(sanctions.impose, moderator(), ban, "Abuse")] * 4)
    assert Sanction.objects.count() == 1


def test_one_link_code_links_one_of_those_who_send_it():
    code, linked = staff_links.new_code(moderator()), []
    senders = [player(number) for number in range(4)]
    at_once([lambda each=each: linked.append(staff_links.link(code, each)) for each in senders])
    assert linked.count(None) == 3

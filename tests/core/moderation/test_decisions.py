from datetime import timedelta

import pytest
from django.core import serializers
from django.utils import timezone

from core.games.registry import view_of
from core.matches import records
from core.models import (
    AuditEntry,
    Case,
    Complaint,
    Decision,
    GameName,
    Match,
    Notice,
    NoticeKind,
    Player,
    Sanction,
    Status,
    Transfer,
)
from core.moderation import decisions, disputes, sanctions
from core.moderation.decisions import decide
from core.moderation.denials import Denial
from core.moderation.sanctions import Penalty
from core.people.bans import refuse_if_banned
from core.people.groups import meet_group
from core.refusals import Why
from tests.core.factories import (
    admin,
    balances,
    group,
    mid_round,
    moderator,
    played,
    player,
    raised,
)
from tests.core.moderation.test_disputes import why

pytestmark = pytest.mark.django_db

BAN, WARNING = Sanction.Kind.BAN, Sanction.Kind.WARNING


def test_dismissing_moves_nothing_and_tells_the_topic_where_the_case_was_raised():
    match = played()
    before = balances(match)
    case = disputes.open_case(match.pk, player(0), 1, Complaint.CLOCK, match.group, topic=77)
    decide(moderator(), case.pk, Decision.DISMISS, " No fault ")
    assert balances(match) == before
    told = Notice.objects.get(kind=NoticeKind.CASE_DECIDED)
    assert (told.group, told.topic) == (match.group, 77)
    entry = AuditEntry.objects.get(action="case_decided")
    assert (entry.actor.username, entry.reason) == ("heron", "No fault")


@pytest.mark.parametrize(("decision", "group_hears"), [("dismiss", False), ("void", True)])
def test_a_case_raised_in_private_reaches_the_group_only_if_it_changes_something(
    decision, group_hears
):
    match, private = played(topic=5), meet_group(70_001, "", True, "en")
    case = disputes.open_case(match.pk, player(0), None, Complaint.CONDUCT, private)
    decide(moderator(), case.pk, Decision(decision), "So be it")
    told = set(Notice.objects.filter(kind=NoticeKind.CASE_DECIDED).values_list("group", "topic"))
    assert told == {(private.pk, None), *[(match.group_id, 5)] * group_hears}


def test_reversing_a_round_adds_opposite_rows_and_edits_none():
    match = played(seats=3)
    rows = list(Transfer.objects.order_by("pk").values())
    decide(moderator(), raised(match).pk, Decision.REVERSE, "Lag", 2)
    assert list(Transfer.objects.filter(reverses=None).order_by("pk").values()) == rows
    refunds = Transfer.objects.exclude(reverses=None).values_list("payee", "payer", "amount")
    owed = [(r["payer_id"], r["payee_id"], r["amount"]) for r in rows if r["round"] == 2]
    assert owed and sorted(refunds) == sorted(owed)
    assert records.fault_in(match) is None


def test_reversing_twice_and_then_voiding_refunds_each_transfer_once():
    match, judge = played(seats=3), moderator()
    paid = Transfer.objects.count()
    assert balances(match)
    decide(judge, raised(match, 0).pk, Decision.REVERSE, "Lag", 1)
    decide(judge, raised(match, 1).pk, Decision.REVERSE, "Lag", 1)
    decide(judge, raised(match, 2).pk, Decision.VOID, "All of it")
    assert (balances(match), Transfer.objects.count()) == ({}, 2 * paid)


def test_a_round_in_play_or_never_played_or_of_dragon_cannot_be_reversed():
    dice, duel, judge = mid_round(), played(GameName.DRAGON), moderator()
    reverse = (judge, raised(dice).pk, Decision.REVERSE, "Lag")
    assert why(decide, *reverse, view_of(dice).round) == Denial.ROUND_UNFINISHED
    assert why(decide, *reverse, 999) == Denial.NO_SUCH_ROUND
    last = duel.transfers.get().round
    assert why(decide, judge, raised(duel).pk, Decision.REVERSE, "Lag", last) == Denial.NOT_DICE
    assert not Case.objects.filter(status="decided").exists()


def test_voiding_a_live_match_cancels_it_and_takes_back_its_points():
    match = mid_round()
    decide(moderator(), raised(match).pk, Decision.VOID, "Abuse")
    voided = Match.objects.get()
    assert (voided.status, voided.reason, voided.due_at) == (Status.FINISHED, "cancelled", None)
    assert voided.voided_at and voided.version > match.version
    assert balances(match) == {}
    assert records.fault_in(voided) is None


def test_voiding_a_duel_for_both_its_players_takes_the_rating_back_once():
    match, judge = played(GameName.DRAGON), moderator()
    assert all(each.rating != 1000 for each in Player.objects.all())
    for seat in (0, 1):
        decide(judge, raised(match, seat).pk, Decision.VOID, "Abuse")
    skills = [(each.skill, each.uncertainty) for each in Player.objects.all()]
    assert skills == [pytest.approx((25, 25 / 3))] * 2
    assert balances(match) == {}


def test_a_decision_needs_a_reason_and_a_moderator_of_that_group():
    case = raised(played())
    assert why(decide, moderator(), case.pk, Decision.VOID, " \n") == Denial.NO_REASON
    outsider = moderator("ibis", [group(2)])
    assert why(decide, outsider, case.pk, Decision.VOID, "Why not") == Denial.NOT_YOUR_GROUP
    assert why(decisions.claim, outsider, case.pk) == Denial.NOT_YOUR_GROUP


def test_a_claim_keeps_others_out_until_it_is_released_or_an_admin_takes_over():
    case, first, second, boss = raised(played()), moderator(), moderator("ibis"), admin()
    decisions.claim(first, case.pk)
    for attempt in (
        (decisions.claim, second, case.pk, True),
        (decisions.release, second, case.pk),
        (decide, boss, case.pk, Decision.DISMISS, "Mine"),
    ):
        assert why(*attempt) == Denial.CLAIMED_BY_ANOTHER
    decisions.release(first, case.pk)
    decisions.claim(second, case.pk)
    decisions.claim(boss, case.pk, take_over=True)
    assert why(decide, second, case.pk, Decision.VOID, "Mine") == Denial.CLAIMED_BY_ANOTHER
    logged = AuditEntry.objects.filter(subject_type="case").order_by("pk")
    assert [entry.action for entry in logged] == [
        "case_claimed",
        "case_released",
        "case_claimed",
        "case_taken_over",
    ]


def test_a_refused_ban_undoes_the_whole_decision():
    match = played(seats=3)
    case, before = raised(match), balances(match)
    void = (moderator(groups=[group()]), case.pk, Decision.VOID, "Abuse", None)
    assert why(decide, *void, Penalty(BAN, player(1), None)) == Denial.NOT_YOUR_GROUP
    assert why(decide, *void, Penalty(BAN, player(1), group(2))) == Denial.NOT_YOUR_GROUP
    assert why(decide, *void, Penalty(BAN, player(3), group())) == Denial.NOT_IN_MATCH
    assert balances(match) == before and Case.objects.get().is_open


def test_a_timed_ban_holds_in_its_group_only_and_a_warning_nowhere():
    match, judge = played(), moderator()
    day = Penalty(BAN, player(1), group(), timedelta(days=1))
    decide(judge, raised(match).pk, Decision.DISMISS, "Abuse", penalty=day)
    decide(
        judge, raised(match).pk, Decision.DISMISS, "Spam", None, Penalty(WARNING, player(0), None)
    )
    assert why(refuse_if_banned, player(1).telegram_id, group()) == Why.BANNED
    assert played(where=group(2))
    Sanction.objects.filter(kind=BAN).update(until=timezone.now())
    assert played()


def test_a_ban_everywhere_outlasts_being_forgotten_until_it_is_lifted():
    judge, telegram_id = moderator(), player(1).telegram_id
    ban = sanctions.impose(judge, Penalty(BAN, player(1), None), "Abuse")
    Player.objects.update(telegram_id=None, name="")
    assert why(refuse_if_banned, telegram_id, group(2)) == Why.BANNED
    local = moderator("ibis", [group(2)])
    assert why(sanctions.lift, local, ban.pk, "Sorry") == Denial.NOT_YOUR_GROUP
    assert why(sanctions.lift, judge, ban.pk, "") == Denial.NO_REASON
    sanctions.lift(judge, ban.pk, "Sorry")
    refuse_if_banned(telegram_id, group(2))
    assert why(sanctions.lift, judge, ban.pk, "Again") == Denial.ALREADY_LIFTED
    again = Penalty(BAN, ban.player, None)
    assert why(sanctions.impose, judge, again, "Abuse") == Denial.PLAYER_FORGOTTEN


def test_cases_notices_and_the_audit_log_hold_no_name_or_telegram_id():
    case = raised(played(seats=3))
    decide(moderator(), case.pk, Decision.VOID, "Abuse", None, Penalty(BAN, player(1), None))
    rows = [*Case.objects.all(), *Notice.objects.all(), *AuditEntry.objects.all()]
    stored = serializers.serialize("json", rows)
    for each in Player.objects.all():
        assert each.name not in stored and str(each.telegram_id) not in stored

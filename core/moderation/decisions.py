"""A moderator's side of a dispute: opening or claiming a case, and deciding it exactly once."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth.models import User
from django.utils import timezone

from core.ledger.points import net_points
from core.models import Case, Complaint, Decision, Notice, NoticeKind, Transfer
from core.models.locks import locked_match
from core.moderation import reversals, sanctions
from core.moderation.denials import Denial, required
from core.people import staff
from core.refusals import Refused


@contextmanager
def _locked_case(moderator: User, case_id: int) -> Iterator[Case]:
    """The match's lock comes first, so decisions queue with moves and with each other."""
    with locked_match(Case.objects.get(pk=case_id).match_id) as match:
        case = Case.objects.select_for_update(no_key=True).get(pk=case_id)
        case.match = match
        if not staff.may_moderate(moderator, match.group):
            raise Refused(Denial.NOT_YOUR_GROUP)
        if not case.is_open:
            raise Refused(Denial.ALREADY_DECIDED, moderator=str(case.moderator))
        yield case


def _refuse_if_anothers(case: Case, moderator: User) -> None:
    if case.moderator_id not in (None, moderator.pk):
        raise Refused(Denial.CLAIMED_BY_ANOTHER, moderator=str(case.moderator))


def open_own(moderator: User, match_id: int, complaint: Complaint, note: str) -> Case:
    """A case that no player raised, on a match of any age. It is theirs, and no one is told."""
    with locked_match(match_id) as match:
        if not staff.may_moderate(moderator, match.group):
            raise Refused(Denial.NOT_YOUR_GROUP)
        if not match.started_at:
            raise Refused(Denial.NEVER_BEGAN)
        if waiting := match.cases.filter(player=None, status=Case.Status.OPEN).first():
            raise Refused(Denial.ALREADY_OPENED, case=waiting.pk)
        case = match.cases.create(
            group=match.group,
            opened_by=moderator,
            moderator=moderator,
            complaint=complaint,
            note=required(note),
        )
        staff.audit(moderator, "case_opened", case)
        return case


def claim(moderator: User, case_id: int, take_over: bool = False) -> None:
    """Only an admin can take over another's claim."""
    with _locked_case(moderator, case_id) as case:
        if not (take_over and staff.role_of(moderator) == staff.ADMIN):
            _refuse_if_anothers(case, moderator)
        if case.moderator_id == moderator.pk:
            return
        staff.audit(moderator, "case_taken_over" if case.moderator_id else "case_claimed", case)
        case.moderator = moderator
        case.save(update_fields=["moderator"])


def release(moderator: User, case_id: int) -> None:
    with _locked_case(moderator, case_id) as case:
        _refuse_if_anothers(case, moderator)
        if case.moderator_id:
            staff.audit(moderator, "case_released", case)
            case.moderator = None
            case.save(update_fields=["moderator"])


def decide(
    moderator: User,
    case_id: int,
    decision: Decision,
    reason: str,
    round_number: int | None = None,
    penalty: sanctions.Penalty | None = None,
) -> Case:
    """Deciding an unclaimed case claims it. Points that are already back move no more."""
    with _locked_case(moderator, case_id) as case:
        _refuse_if_anothers(case, moderator)
        case.reason = required(reason)
        refunds: list[Transfer] = []
        if decision == Decision.REVERSE:
            refunds = reversals.reverse_round(case.match, round_number or 0)
            case.reversed_round = round_number
        elif decision == Decision.VOID:
            refunds = reversals.void(case.match)
        if penalty:
            if all(seat.player_id != penalty.player.pk for seat in case.match.seated):
                raise Refused(Denial.NOT_IN_MATCH)
            sanctions.impose(moderator, penalty, reason, case)

        case.status, case.decision = Case.Status.DECIDED, decision
        case.moderator, case.decided_at = moderator, timezone.now()
        case.save()
        staff.audit(
            moderator,
            "case_decided",
            case,
            case.reason,
            decision=decision,
            round=case.reversed_round,
            transfers=[refund.pk for refund in refunds],
        )
        _tell(case, refunds, touches_others=bool(penalty) or decision != Decision.DISMISS)
        return case


def _tell(case: Case, refunds: list[Transfer], touches_others: bool) -> None:
    chats = {case.raised_in_id: case.topic} if case.raised_in_id else {}
    if touches_others:
        # A case may be raised in private, but no one's points change unannounced.
        chats.setdefault(case.group_id, case.match.topic)
    facts = {"case": case.pk, "points": net_points(refunds)}
    Notice.objects.bulk_create(
        Notice(kind=NoticeKind.CASE_DECIDED, group_id=group, topic=topic, facts=facts)
        for group, topic in chats.items()
    )
    if touches_others and not case.match.venue.has_board:
        # The opponent may share no chat with whoever complained.
        Notice.objects.bulk_create(
            Notice(kind=NoticeKind.CASE_DECIDED, player=seat.player, facts=facts)
            for seat in case.match.seated
            if seat.player != case.player
        )

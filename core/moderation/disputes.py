"""A player's side of a dispute: opening a case, and adding to it."""

from datetime import timedelta
from enum import StrEnum, auto

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from core.games.registry import policy_of
from core.models import (
    Case,
    Complaint,
    Group,
    Match,
    Notice,
    NoticeKind,
    Player,
    StaffProfile,
    Status,
)
from core.models.locks import locked_match
from core.people import staff
from core.refusals import Refused, Why

WINDOW = timedelta(days=7)
CASES_A_DAY = 5
NOTE_LENGTH = 2000


class NoCase(StrEnum):
    """Why a player's dispute or note was not taken."""

    ALREADY_OPEN = auto()
    CASE_CLOSED = auto()
    NO_SUCH_MOMENT = auto()
    NOT_A_PLAYER = auto()
    NOT_YOUR_CASE = auto()
    NOTE_TOO_LONG = auto()
    NOTHING_TO_DISPUTE = auto()
    TOO_LATE = auto()
    TOO_MANY_CASES = auto()


def disputable(player: Player, chat: Group, admin: bool | None = False) -> QuerySet[Match]:
    """Newest first: a group's own matches or, in private, the player's matches anywhere.

    A group's `admin` can dispute those that others played there too.
    """
    recent = Q(status=Status.FINISHED, ended_at__gte=timezone.now() - WINDOW)
    matches = Match.objects.filter(recent | Q(status=Status.LIVE))
    if chat.private or not admin:
        matches = matches.filter(seats__player=player)
    if not chat.private:
        matches = matches.filter(group=chat)
    return matches.select_related("group").order_by("-started_at", "-pk")


def last_moment(match: Match) -> int:
    """The number of the newest round or turn, finished or not."""
    return policy_of(match.game).last_moment(match)


def refuse_if_open(match: Match, player: Player) -> None:
    if waiting := match.cases.filter(player=player, status=Case.Status.OPEN).first():
        raise Refused(NoCase.ALREADY_OPEN, case=waiting.pk)


def check_may_dispute(match: Match, player: Player, admin: bool | None = False) -> None:
    """`admin` says whether they are an admin of the match's group; None if that is not known."""
    now = timezone.now()
    if not any(seat.player_id == player.pk for seat in match.seated):
        if admin is None and match.started_at:
            raise Refused(Why.RANK_UNKNOWN)
        if not admin:
            raise Refused(NoCase.NOT_A_PLAYER)
    if match.status not in (Status.LIVE, Status.FINISHED):
        raise Refused(NoCase.NOTHING_TO_DISPUTE, days=WINDOW.days)
    if match.ended_at and now - match.ended_at > WINDOW:
        raise Refused(NoCase.TOO_LATE, days=WINDOW.days)
    refuse_if_open(match, player)
    today = Case.objects.filter(player__in=player.selves, opened_at__gt=now - timedelta(days=1))
    if today.count() >= CASES_A_DAY:
        raise Refused(NoCase.TOO_MANY_CASES, cases=CASES_A_DAY)


def open_case(
    match_id: int,
    player: Player,
    moment: int | None,
    complaint: Complaint,
    raised_in: Group,
    topic: int | None = None,
    admin: bool | None = False,
) -> Case:
    with locked_match(match_id) as match:
        # So that the limit holds for disputes of several matches at once.
        Player.objects.select_for_update(no_key=True).get(pk=player.pk)
        check_may_dispute(match, player, admin if raised_in == match.group else False)
        if moment is not None and not 1 <= moment <= last_moment(match):
            raise Refused(NoCase.NO_SUCH_MOMENT)
        case = Case.objects.create(
            match=match,
            group=match.group,
            player=player,
            raised_in=raised_in,
            topic=topic,
            moment=moment,
            complaint=complaint,
        )
        Notice.objects.bulk_create(
            Notice(kind=NoticeKind.CASE_OPENED, player_id=moderator, facts={"case": case.pk})
            for moderator in _linked_moderators(match.group)
        )
        return case


def _linked_moderators(group: Group) -> set[int | None]:
    linked = StaffProfile.objects.filter(player__telegram_id__isnull=False).select_related("user")
    return {profile.player_id for profile in linked if staff.may_moderate(profile.user, group)}


@transaction.atomic
def add_note(case_id: int, player: Player, text: str) -> Case:
    """Each reply adds a paragraph, until the case is decided."""
    case = Case.objects.select_for_update(no_key=True).filter(pk=case_id, player=player).first()
    if case is None:
        raise Refused(NoCase.NOT_YOUR_CASE)
    if not case.is_open:
        raise Refused(NoCase.CASE_CLOSED, case=case.pk)
    case.note = f"{case.note}\n\n{text}".replace("\0", "").strip()
    if len(case.note) > NOTE_LENGTH:
        raise Refused(NoCase.NOTE_TOO_LONG, length=NOTE_LENGTH)
    case.save(update_fields=["note"])
    return case

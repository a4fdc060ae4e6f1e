"""Opening, starting and cancelling a tournament."""

from datetime import datetime

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from core.competitions.tournaments import entries, schedule
from core.competitions.tournaments.changes import end, locked, publish
from core.games.policy import Terms
from core.games.registry import policy_of
from core.matches import opening, permissions
from core.models import Entrant, Group, Tournament
from core.models.locks import lock_group
from core.people import allowed_groups, staff
from core.refusals import Refused, Why

FEWEST = 3

Status = Tournament.Status


def unfinished(group: Group) -> QuerySet[Tournament]:
    return group.tournaments.filter(status__in=(Status.OPEN, Status.RUNNING)).order_by("pk")


def roll(group: Group) -> QuerySet[Tournament]:
    """Those that had a champion, newest first."""
    return group.tournaments.exclude(champion=None).select_related("champion").order_by("-ended_at")


@transaction.atomic
def open_tournament(
    group: Group,
    kind: Tournament.Kind,
    terms: Terms,
    admin: bool | None,
    starts_at: datetime | None = None,
    topic: int | None = None,
    weekly: bool = False,
) -> Tournament:
    group = lock_group(group.pk)
    tournament = draft(group, kind, terms, starts_at, weekly)
    require_possible(tournament, admin)
    tournament.topic = topic
    tournament.save()
    return tournament


def draft(
    group: Group, kind: Tournament.Kind, terms: Terms, starts_at: datetime | None, weekly: bool
) -> Tournament:
    """Unsaved. Only one with a starting time can be weekly."""
    clock = opening.clock_for(group, terms)
    tournament = Tournament(group=group, kind=kind, game=terms.game, quick=terms.quick, clock=clock)
    if starts_at:
        schedule.set_start(tournament, starts_at)
        schedule.set_weekly(tournament, weekly)
    return tournament


def require_possible(draft: Tournament, admin: bool | None) -> None:
    permissions.require_admin(admin)
    allowed_groups.require_allowed(draft.group.chat_id or 0)
    if not policy_of(draft.game).is_on(draft.group):
        raise Refused(Why.GAME_OFF)
    if other := in_the_way(draft.group, draft.kind, draft.is_weekly):
        raise Refused(Why.TOURNAMENT_UNDER_WAY, name=str(other))
    if draft.starts_at:
        schedule.require_in_reach(draft.starts_at)


def in_the_way(group: Group, kind: str, weekly: bool) -> Tournament | None:
    """A group has one of each kind at a time, and beside it a weekly one, which is always open."""
    others = list(unfinished(group).filter(kind=kind))
    return next((each for each in others if each.is_weekly == weekly or len(others) > 1), None)


def start(tournament_id: int, admin: bool | None) -> None:
    permissions.require_admin(admin)
    with locked(tournament_id) as tournament:
        entries.require_open(tournament)
        _seed(tournament)


def start_on_time(tournament: Tournament) -> None:
    """A locked one that cannot start is called off."""
    try:
        _seed(tournament)
    except Refused as refusal:
        too_few = refusal.why == Why.TOURNAMENT_TOO_FEW
        series = schedule.open_next(tournament, empty=True)
        end(tournament, Status.CANCELLED, too_few=too_few, **series)


def cancel(tournament_id: int, admin: bool | None, this_week_only: bool = False) -> None:
    """Its duels are played out, or an admin could cancel their way out of a loss of rating."""
    permissions.require_admin(admin)
    with locked(tournament_id) as tournament:
        if tournament.is_over:
            raise Refused(Why.TOURNAMENT_OVER)
        series = schedule.open_next(tournament, empty=False) if this_week_only else {}
        end(tournament, Status.CANCELLED, **series)


@transaction.atomic
def cancel_as_staff(actor: User, tournament: Tournament, reason: str) -> None:
    staff.require_admin(actor)
    try:
        cancel(tournament.pk, admin=True)
    except Refused:
        raise ValidationError("This tournament is already over.") from None
    staff.audit(actor, "tournament_cancelled", tournament, reason)


def _seed(tournament: Tournament) -> None:
    allowed_groups.require_allowed(tournament.group.chat_id or 0)
    able = [each for each in entries.joined(tournament) if entries.may_play(tournament, each)]
    if len(able) < FEWEST:
        raise Refused(Why.TOURNAMENT_TOO_FEW, fewest=FEWEST)
    tournament.entrants.exclude(pk__in=[each.pk for each in able]).delete()
    # The sort is stable, so of equal ratings the first to join is higher.
    for seed, entrant in enumerate(sorted(able, key=lambda each: -each.player.rating), 1):
        entrant.seed = seed
    Entrant.objects.bulk_update(able, ["seed"])
    tournament.status, tournament.started_at = Status.RUNNING, timezone.now()
    publish(tournament)

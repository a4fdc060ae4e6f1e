"""Opening, starting and cancelling a tournament."""

from datetime import datetime, timedelta

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from core.competitions.tournaments import entries
from core.competitions.tournaments.changes import end, locked, publish
from core.games.policy import Terms
from core.games.registry import policy_of
from core.matches import opening, permissions
from core.models import Entrant, Group, Tournament
from core.models.locks import lock_group
from core.people import allowed_groups, staff
from core.refusals import Refused, Why

FEWEST = 3
FURTHEST_START = timedelta(days=30)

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
) -> Tournament:
    tournament = propose(lock_group(group.pk), kind, terms, admin, starts_at)
    tournament.topic = topic
    tournament.save()
    return tournament


def propose(
    group: Group,
    kind: Tournament.Kind,
    terms: Terms,
    admin: bool | None,
    starts_at: datetime | None,
) -> Tournament:
    """Unsaved, if it could be opened now. A group has one of each kind at a time."""
    permissions.require_admin(admin)
    allowed_groups.require_allowed(group.chat_id or 0)
    if not policy_of(terms.game).is_on(group):
        raise Refused(Why.GAME_OFF)
    if other := unfinished(group).filter(kind=kind).first():
        raise Refused(Why.TOURNAMENT_UNDER_WAY, name=str(other))
    if starts_at and not timedelta(0) < starts_at - timezone.now() <= FURTHEST_START:
        raise Refused(Why.TOURNAMENT_TIME, days=FURTHEST_START.days)
    return Tournament(
        group=group,
        kind=kind,
        game=terms.game,
        quick=terms.quick,
        clock=opening.clock_for(group, terms),
        starts_at=starts_at,
        due_at=starts_at,
    )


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
        end(tournament, Status.CANCELLED, too_few=refusal.why == Why.TOURNAMENT_TOO_FEW)


def cancel(tournament_id: int, admin: bool | None) -> None:
    """Its duels are played out, or an admin could cancel their way out of a loss of rating."""
    permissions.require_admin(admin)
    with locked(tournament_id) as tournament:
        if tournament.is_over:
            raise Refused(Why.TOURNAMENT_OVER)
        end(tournament, Status.CANCELLED)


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

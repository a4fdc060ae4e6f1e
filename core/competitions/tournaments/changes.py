"""Changing a tournament. Its lock comes after its group's, and before a match's."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum, auto

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from core.db.prepared import prepared
from core.models import Notice, NoticeKind, Player, Tournament
from core.refusals import Refused, Why


class News(StrEnum):
    ROUND = auto()
    OVER = auto()
    ON_SEED = auto()
    WAITING = auto()
    # For each entrant, and perhaps for the group.
    SOON = auto()
    # These are for one player.
    MOVED = auto()
    WALKOVER = auto()
    DUEL = auto()
    CLAIM = auto()


@contextmanager
def locked(tournament_id: int) -> Iterator[Tournament]:
    with transaction.atomic():
        if not (found := _lock(tournament_id)):
            raise Refused(Why.OLD_BUTTON)
        yield found[0]


@prepared
def _lock(tournament_id: int) -> QuerySet[Tournament]:
    rows = Tournament.objects.select_for_update(of=["self"], no_key=True)
    return rows.select_related("group").filter(pk=tournament_id)


def publish(tournament: Tournament) -> None:
    """Saves a locked tournament, to be drawn again and, while it runs, looked at again."""
    tournament.version += 1
    if tournament.status == Tournament.Status.RUNNING:
        tournament.due_at = timezone.now()
    tournament.save()


def end(tournament: Tournament, status: Tournament.Status, **facts: object) -> None:
    tournament.status, tournament.ended_at, tournament.due_at = status, timezone.now(), None
    publish(tournament)
    tell(tournament, News.OVER, None, **facts)


def tell(tournament: Tournament, news: News, player: Player | None = None, **facts: object) -> None:
    """The group, or one player in private."""
    Notice.objects.create(
        kind=NoticeKind.TOURNAMENT,
        group=None if player else tournament.group,
        topic=None if player else tournament.topic,
        player=player,
        facts={"tournament": tournament.pk, "news": news, **facts},
    )

"""A season's life: drafted, started, and ended once."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, time, timedelta

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from core.models import Group, Notice, NoticeKind, Season
from core.models.locks import lock_group
from core.people import staff
from core.people.staff import require_admin
from core.refusals import Refused, Why

NAME_LENGTH = 40
LONGEST_DAYS = 366

Status = Season.Status


def running(group: Group) -> QuerySet[Season]:
    return group.seasons.filter(status=Status.RUNNING)


def latest(group: Group) -> Season | None:
    """The one that is running, or else the last to finish."""
    return group.seasons.filter(status__in=(Status.RUNNING, Status.FINISHED)).order_by("pk").last()


def last_day(season: Season) -> date:
    return (season.ends_at - timedelta(microseconds=1)).astimezone(season.zone).date()


@transaction.atomic
def draft(
    group: Group, name: str, games: list[str], last: date | None, topic: int | None
) -> Season:
    """With no `last` day it is monthly. It takes the place of any earlier draft."""
    group = lock_group(group.pk)
    _refuse_if_running(group)
    if not 0 < len(name) <= NAME_LENGTH:
        raise Refused(Why.SEASON_NAME, length=NAME_LENGTH)
    group.seasons.filter(status=Status.DRAFT).delete()
    season = Season(group=group, name=name, games=games, topic=topic)
    _set_end(season, last)
    season.save()
    return season


def choose_games(group: Group, season_id: int, games: list[str]) -> Season:
    with _locked(group, season_id, Status.DRAFT) as season:
        season.games = games
        return season


def choose_end(group: Group, season_id: int, last: date | None) -> Season:
    with _locked(group, season_id, Status.DRAFT) as season:
        _set_end(season, last)
        return season


def drop_draft(group: Group, season_id: int) -> None:
    if not group.seasons.filter(pk=season_id, status=Status.DRAFT).delete()[0]:
        raise Refused(Why.SEASON_CHANGED)


def start(group: Group, season_id: int) -> Season:
    with _locked(group, season_id, Status.DRAFT) as season:
        _refuse_if_running(group)
        _set_end(season, None if season.monthly else last_day(season))
        season.status = Status.RUNNING
        season.opened_at = season.starts_at = timezone.now()
        return season


def end_now(group: Group, season_id: int) -> Season:
    """It has its podium, and no season follows it."""
    with _locked(group, season_id, Status.RUNNING) as season:
        season.ends_at = timezone.now()
        _close(season)
        return season


def cancel(group: Group, season_id: int) -> Season:
    """It has no champion. The group is told, since the button may be on an old message."""
    with _locked(group, season_id, Status.RUNNING) as season:
        season.status, season.ends_at = Status.CANCELLED, timezone.now()
        _announce(season)
        return season


@transaction.atomic
def cancel_as_staff(actor: User, season: Season, reason: str) -> None:
    require_admin(actor)
    try:
        season = cancel(season.group, season.pk)
    except Refused:
        raise ValidationError("This season is already over.") from None
    staff.audit(actor, "season_cancelled", season, reason)


def follow_zone(group: Group) -> None:
    """A locked group has moved. A season keeps its last day, unless that is over there."""
    unfinished = group.seasons.filter(status__in=(Status.DRAFT, Status.RUNNING))
    for season in unfinished.select_for_update(no_key=True):
        ends_at = _midnight(last_day(season) + timedelta(days=1), group)
        if min(ends_at, season.ends_at) > timezone.now():
            season.ends_at, season.time_zone = ends_at, group.zone.key
            season.save()


def end_those_due() -> None:
    due = Season.objects.filter(status=Status.RUNNING, ends_at__lte=timezone.now())
    for group in Group.objects.filter(pk__in=due.values("group")):
        with transaction.atomic():
            current(group)


def current(group: Group) -> Season | None:
    """The season of this moment, locked. One whose time is up is ended first."""
    for season in running(group).select_for_update(no_key=True):
        return _rolled_over(season)
    # While its lock was awaited, a monthly one may have given way to the next.
    return running(group).select_for_update(no_key=True).first()


def _rolled_over(season: Season) -> Season | None:
    now = timezone.now()
    if season.ends_at > now:
        return season
    _close(season)
    season.save()
    if not season.monthly:
        return None
    # After a long outage, the months in which nothing could be played are passed over.
    group, day_after = season.group, last_day(season) + timedelta(days=1)
    month = max(day_after, now.astimezone(group.zone).date()).replace(day=1)
    following = Season(
        group=group,
        topic=season.topic,
        name=season.name,
        games=season.games,
        status=Status.RUNNING,
        opened_at=season.opened_at,
        monthly=True,
        starts_at=season.ends_at if month <= day_after else _midnight(month, group),
        ends_at=_midnight(_month_after(month), group),
        time_zone=group.zone.key,
    )
    following.save()
    return following


def _close(season: Season) -> None:
    season.status = Status.FINISHED
    # A group that has stopped playing is not reminded of it every month.
    if not season.monthly or season.scores.filter(matches__gt=0).exists():
        _announce(season)


def _announce(season: Season) -> None:
    group, facts = season.group, {"season": season.pk}
    # The group may since have kept the bot to another topic.
    topic = group.topic or season.topic
    Notice.objects.create(kind=NoticeKind.SEASON_OVER, group=group, topic=topic, facts=facts)


@contextmanager
def _locked(group: Group, season_id: int, *statuses: str) -> Iterator[Season]:
    with transaction.atomic():
        seasons = lock_group(group.pk).seasons.select_for_update(no_key=True)
        season = seasons.filter(pk=season_id, status__in=statuses).first()
        if season is None:
            raise Refused(Why.SEASON_CHANGED)
        yield season
        season.save()


def _refuse_if_running(group: Group) -> None:
    if season := running(group).first():
        raise Refused(Why.SEASON_RUNNING, name=str(season))


def _set_end(season: Season, last: date | None) -> None:
    today = timezone.localdate(timezone=season.group.zone)
    if last and not 0 <= (last - today).days <= LONGEST_DAYS:
        raise Refused(Why.SEASON_END, date=last.isoformat())
    season.monthly, season.time_zone = last is None, season.group.zone.key
    day_after = last + timedelta(days=1) if last else _month_after(today)
    season.ends_at = _midnight(day_after, season.group)


def _month_after(day: date) -> date:
    return (day.replace(day=28) + timedelta(days=4)).replace(day=1)


def _midnight(day: date, group: Group) -> datetime:
    return datetime.combine(day, time.min, group.zone)

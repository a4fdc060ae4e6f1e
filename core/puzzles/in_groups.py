"""When a group's daily puzzle is due, and how many of its members have solved it."""

from datetime import date, datetime, time, timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from core.models import Group, GroupPuzzle, Player, PuzzleAttempt, SeenMember
from core.puzzles.choosing import today

# The groups' messages are spread over so long, so that no board waits behind them all.
SPREAD_SECONDS = 600


def follow_setting(group: Group) -> None:
    due_at = timezone.now() if group.daily_puzzle else None
    GroupPuzzle.objects.update_or_create(group=group, defaults={"due_at": due_at})


def due(now: datetime) -> QuerySet[GroupPuzzle]:
    return GroupPuzzle.objects.filter(due_at__lte=now)


def next_post(group: Group, after: date) -> datetime:
    midnight = datetime.combine(after + timedelta(days=1), time(), timezone.get_default_timezone())
    return midnight + timedelta(seconds=group.pk % SPREAD_SECONDS)


def solvers(group: Group, day: date) -> int:
    """Of the members whom the bot has seen there, wherever they solved it."""
    members = group.seen_members.values("telegram_id")
    solved = PuzzleAttempt.objects.filter(day=day, result=PuzzleAttempt.Result.SOLVED)
    return solved.filter(player__telegram_id__in=members).count()


def count_again(player: Player, day: date) -> None:
    theirs = SeenMember.objects.filter(telegram_id=player.telegram_id or 0).values("group")
    shown = GroupPuzzle.objects.filter(group__in=theirs, day=day).exclude(due_at=None)
    shown.update(due_at=F("ready_at"))


def doubt_today() -> None:
    """After a restore: today's may have been posted since the backup was made."""
    GroupPuzzle.objects.exclude(day=today()).update(day=today(), message_id=None)

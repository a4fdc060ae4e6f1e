"""A tournament's starting time: its reminder, moving it, and repeating it every week."""

from datetime import UTC, datetime, timedelta

from django.utils import timezone

from core.competitions.tournaments import entries
from core.competitions.tournaments.changes import News, locked, publish, tell
from core.games.registry import policy_of
from core.matches import permissions
from core.models import Tournament
from core.people import allowed_groups
from core.refusals import Refused, Why

FURTHEST_START = timedelta(days=30)
REMINDER = timedelta(minutes=10)
# By then its picture has scrolled away, so the group is reminded too.
LONG_OPEN = timedelta(hours=1)
# So many in a row with no champion end a weekly series.
EMPTY_WEEKS = 2
WEEK = timedelta(weeks=1)


def require_in_reach(starts_at: datetime) -> None:
    if not timedelta(0) < starts_at - timezone.now() <= FURTHEST_START:
        raise Refused(Why.TOURNAMENT_TIME, days=FURTHEST_START.days)


def set_start(tournament: Tournament, starts_at: datetime) -> None:
    """It is due first for its reminder, if there is time for one, and then for its start."""
    # In UTC, since Python counts a zone's times by the wall clock.
    tournament.starts_at = starts_at.astimezone(UTC)
    reminder = tournament.starts_at - REMINDER
    tournament.due_at = reminder if reminder > timezone.now() else tournament.starts_at


def set_weekly(tournament: Tournament, weekly: bool) -> None:
    """On the weekday and at the time of its present start."""
    tournament.weekly_day = tournament.weekly_time = None
    if weekly and tournament.starts_at:
        start = tournament.starts_at.astimezone(tournament.group.zone)
        tournament.weekly_day, tournament.weekly_time = start.date(), start.time()


def remind(tournament: Tournament) -> None:
    """A locked one, which is then due for its start, and so is never reminded twice."""
    tournament.due_at = tournament.starts_at
    tournament.save(update_fields=["due_at"])
    entered = _tell_entrants(tournament, News.SOON)
    has_room = entered < entries.MOST[tournament.kind]
    if has_room and timezone.now() - tournament.opened_at > LONG_OPEN:
        tell(tournament, News.SOON, start=start_stamp(tournament))


def move(tournament_id: int, admin: bool | None, starts_at: datetime) -> Tournament:
    """The later weeks of a series keep their time."""
    permissions.require_admin(admin)
    with locked(tournament_id) as tournament:
        entries.require_open(tournament)
        require_in_reach(starts_at)
        if starts_at.astimezone(UTC) != tournament.starts_at:
            set_start(tournament, starts_at)
            publish(tournament)
            _tell_entrants(tournament, News.MOVED)
        return tournament


def repeat(tournament_id: int, admin: bool | None, weekly: bool) -> Tournament:
    permissions.require_admin(admin)
    with locked(tournament_id) as tournament:
        if tournament.is_over:
            raise Refused(Why.TOURNAMENT_OVER)
        if weekly != tournament.is_weekly:
            set_weekly(tournament, weekly)
            publish(tournament)
        return tournament


def open_next(tournament: Tournament, empty: bool) -> dict[str, object]:
    """Follows a locked weekly one that is ending. Returns the facts for the news of its end."""
    group, day, time = tournament.group, tournament.weekly_day, tournament.weekly_time
    if day is None or time is None:
        return {}
    empty_weeks = tournament.empty_weeks + 1 if empty else 0
    offered = allowed_groups.allows(group.chat_id or 0) and policy_of(tournament.game).is_on(group)
    if empty_weeks >= EMPTY_WEEKS or not offered:
        return {"last_week": True}
    day += WEEK
    # A long league or an outage passes over the weeks that it took.
    while datetime.combine(day, time, group.zone) <= timezone.now() + REMINDER:
        day += WEEK
    following = Tournament(
        group=group,
        topic=group.topic or tournament.topic,
        kind=tournament.kind,
        game=tournament.game,
        quick=tournament.quick,
        clock=tournament.clock,
        weekly_day=day,
        weekly_time=time,
        empty_weeks=empty_weeks,
    )
    set_start(following, datetime.combine(day, time, group.zone))
    following.save()
    return {"next": following.pk}


def start_stamp(tournament: Tournament) -> int:
    """In Unix time, or 0 if it waits for an admin."""
    return int(tournament.starts_at.timestamp()) if tournament.starts_at else 0


def _tell_entrants(tournament: Tournament, news: News) -> int:
    """Returns how many there are."""
    entrants = entries.joined(tournament)
    for entrant in entrants:
        tell(tournament, news, entrant.player, start=start_stamp(tournament))
    return len(entrants)

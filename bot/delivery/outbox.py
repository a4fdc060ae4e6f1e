"""Finding what waits to be sent."""

import logging
from datetime import datetime, timedelta
from functools import reduce
from operator import or_
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from bot.delivery.jobs.announcement import AnnouncementJob
from bot.delivery.jobs.base import SendContext, SendJob
from bot.delivery.jobs.ephemeral import EphemeralJob
from bot.delivery.jobs.pin import PinJob
from bot.delivery.jobs.puzzle import PuzzleJob
from bot.delivery.jobs.queued import QueuedJob
from bot.delivery.jobs.tournament import TournamentJob
from bot.delivery.jobs.tracked import TrackedJob
from bot.delivery.message import Lane, OutgoingMessage
from bot.delivery.snapshots import Snapshot
from bot.features.notices.writing import word_notices
from bot.messages import queue, tournaments, tracking
from bot.models import QueuedMessage, TournamentMessage, TrackedMessage
from core.db.prepared import prepared
from core.db.retry import DATABASE_ERRORS
from core.models import GroupPuzzle, Match
from core.puzzles import in_groups

log = logging.getLogger(__name__)

QUEUE_OVERDUE = timedelta(seconds=10)
# A statement is kept for each length of list.
MATCHES_A_QUERY = 32


def lanes_with_work(changed_since: datetime | None) -> list[Lane]:
    """Longest undrawn first, or a bot that keeps restarting would always leave the same ones out.

    With a time, only tracked messages whose match has changed since then are looked at.
    """
    word_notices()
    now = timezone.now()
    rows = _lanes_changed(changed_since, now) if changed_since else _all_lanes(now)
    return [Lane(*row) for row in (*rows, *_lanes_with_queues(now), *_groups_due(now))]


def lanes_of(match_ids: set[int]) -> list[tuple[Lane, bool]]:
    """Each with whether its tracked message is to be sent afresh."""
    now, ids = timezone.now(), list(match_ids)
    batches = (
        ids[start : start + MATCHES_A_QUERY] for start in range(0, len(ids), MATCHES_A_QUERY)
    )
    rows = (row for batch in batches for row in _tracked_of_matches(now, *batch))
    return [(Lane(chat_id, receiver), repost) for chat_id, receiver, repost in rows]


def jobs_of(match: Match, context: SendContext) -> list[TrackedJob]:
    """For a match that this process has just stored. None if it has been changed again."""
    snapshot, jobs = Snapshot(match), []
    for tracked in _tracked_at_version(match.pk, match.version, timezone.now()):
        tracked.match = match
        kind = EphemeralJob if tracked.receiver else TrackedJob
        jobs.append(kind(tracked, context, snapshot=snapshot))
    return jobs


def has_work(lane: Lane, context: SendContext) -> bool:
    chat_id, now = lane.chat_id, timezone.now()
    if lane.receiver:
        return bool(_any_ephemeral(*lane, now))
    return bool(_any_in_chat(chat_id, now) or context.announcer.due_in(chat_id))


def next_job(
    lane: Lane, context: SendContext, backlogged: bool = False, queues_turn: bool = False
) -> tuple[SendJob, OutgoingMessage] | None:
    """Packs the tracked message undrawn longest, or else news, a reply or a tournament.

    A daily puzzle and an announcement come after them all.
    A bot that is `backlogged` passes over the panels of players who are only watching.
    On the `queues_turn`, one overdue message goes first, or fast play would silence the bot.
    """
    while job := _most_urgent(lane, context, backlogged, queues_turn):
        try:
            if outgoing := job.pack():
                return job, outgoing
            if not has_work(lane, context):
                break
        except DATABASE_ERRORS:
            raise
        except Exception:
            if not _overtaken(job):
                log.exception("A message for chat %s cannot be drawn", lane.chat_id)
                job.give_up()
    return None


def _overtaken(job: SendJob) -> bool:
    """A match is read with no lock, so a change made meanwhile can leave it at odds with itself."""
    if not isinstance(job, TrackedJob):
        return False
    return job.row().filter(match__version__gt=job.tracked.match.version).exists()


def _most_urgent(
    lane: Lane, context: SendContext, backlogged: bool = False, queues_turn: bool = False
) -> SendJob | None:
    first = _first_pressing if backlogged else _first_tracked
    now = timezone.now()
    tracked = next(iter(first(*lane, now)), None)
    if lane.receiver:
        if queued := next(iter(_first_queued(*lane, now)), None):
            return QueuedJob(queued, context)
        return EphemeralJob(tracked, context) if tracked else None
    if tracked and not queues_turn:
        return TrackedJob(tracked, context)
    queued = next(iter(_first_queued(*lane, now)), None)
    if queued and (tracked is None or queued.created_at < now - QUEUE_OVERDUE):
        return (QueuedJob if queued.pin is None else PinJob)(queued, context)
    if lane.chat_id < 0:
        bracket = next(iter(_first_tournament(lane.chat_id, now)), None)
        if bracket and (tracked is None or bracket.ready_at < now - QUEUE_OVERDUE):
            return TournamentJob(bracket)
        if tracked is None and (posts := _puzzle_due(lane.chat_id, now)):
            return PuzzleJob(posts[0])
        if tracked is None and (recipient := context.announcer.due_in(lane.chat_id)):
            return AnnouncementJob(recipient, context.announcer)
    return TrackedJob(tracked, context) if tracked else None


def _lanes(waiting: QuerySet[TrackedMessage]) -> QuerySet[TrackedMessage, tuple[int, int]]:
    return waiting.order_by("drawn_at").values_list("chat_id", "receiver")


@prepared
def _all_lanes(now: datetime) -> QuerySet[TrackedMessage, tuple[int, int]]:
    return _lanes(tracking.behind(now))


@prepared
def _lanes_changed(since: datetime, now: datetime) -> QuerySet[TrackedMessage, tuple[int, int]]:
    return _lanes(tracking.behind(now).filter(match__changed_at__gte=since))


@prepared
def _tracked_of_matches(
    now: datetime, *ids: int
) -> QuerySet[TrackedMessage, tuple[int, int, bool]]:
    # Not `match__in`, which takes no blanks.
    any_of = reduce(or_, (Q(match=pk) for pk in ids))
    return tracking.behind(now).filter(any_of).values_list("chat_id", "receiver", "repost")


@prepared
def _tracked_at_version(match_id: int, version: int, now: datetime) -> QuerySet[TrackedMessage]:
    return tracking.behind(now).filter(match=match_id, match__version=version)


@prepared
def _lanes_with_queues(now: datetime) -> QuerySet[QueuedMessage, tuple[int, int]]:
    return queue.waiting(now).values_list("chat_id", "receiver").distinct()


@prepared
def _any_ephemeral(chat_id: int, receiver: int, now: datetime) -> QuerySet[Any, tuple[int]]:
    lane, kinds = Q(chat_id=chat_id, receiver=receiver), (tracking.behind(now), queue.waiting(now))
    panels, replies = (kind.filter(lane).values_list("chat_id") for kind in kinds)
    return panels.union(replies)


@prepared
def _any_in_chat(chat_id: int, now: datetime) -> QuerySet[Any, tuple[int]]:
    public = tracking.behind(now).filter(receiver=0), queue.waiting(now).filter(receiver=0)
    kinds = *public, tournaments.behind(now)
    tracked, *others = (kind.filter(chat_id=chat_id).values_list("chat_id") for kind in kinds)
    return tracked.union(*others)


@prepared
def _first_tracked(chat_id: int, receiver: int, now: datetime) -> QuerySet[TrackedMessage]:
    return _first(tracking.behind(now).filter(chat_id=chat_id, receiver=receiver))


@prepared
def _first_pressing(chat_id: int, receiver: int, now: datetime) -> QuerySet[TrackedMessage]:
    return _first(tracking.pressing(now).filter(chat_id=chat_id, receiver=receiver))


def _first(waiting: QuerySet[TrackedMessage]) -> QuerySet[TrackedMessage]:
    return waiting.select_related("match__group").order_by("drawn_at")[:1]


@prepared
def _first_queued(chat_id: int, receiver: int, now: datetime) -> QuerySet[QueuedMessage]:
    return queue.waiting(now).filter(chat_id=chat_id, receiver=receiver).order_by("-news", "pk")[:1]


@prepared
def _groups_due(now: datetime) -> QuerySet[TournamentMessage, tuple[int]]:
    puzzles = in_groups.due(now).values_list("group__chat_id")
    return tournaments.behind(now).values_list("chat_id").union(puzzles, all=True)


@prepared
def _puzzle_due(chat_id: int, now: datetime) -> QuerySet[GroupPuzzle]:
    return in_groups.due(now).filter(group__chat_id=chat_id).select_related("group")


@prepared
def _first_tournament(chat_id: int, now: datetime) -> QuerySet[TournamentMessage]:
    here = tournaments.behind(now).filter(chat_id=chat_id)
    return here.select_related("tournament__group").order_by("ready_at")[:1]

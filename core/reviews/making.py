"""Making the reviews that wait: one at a time, the oldest first, and behind live play."""

import logging
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from core.db.notifications import notify_here
from core.db.prepared import prepared
from core.db.retry import DATABASE_ERRORS
from core.games.protocol import Json
from core.games.records import replay
from core.matches.records import record_of
from core.models import Notice, NoticeKind, Review
from core.reviews import asking

log = logging.getLogger(__name__)

# Progress renews it, so it runs out only if the task was lost or its worker has died.
LEASE = timedelta(seconds=30)
# One that keeps killing its worker must not hold up the rest for ever.
MOST_STARTS = 3
GIVE_WAY_SECONDS = 0.1
NOTE_PROGRESS_SECONDS = 0.5


class Due(NamedTuple):
    match_id: int
    starts: int


def lease_due() -> Due | None:
    now = timezone.now()
    for match_id, starts, due_at in _first_waiting():
        # One that lies further ahead than a lease was set before the system's clock went back.
        if due_at and not now < due_at <= now + 2 * LEASE:
            leased = Review.objects.filter(match=match_id, due_at=due_at).update(due_at=now + LEASE)
            return Due(match_id, starts) if leased else None
    return None


@prepared
def _first_waiting() -> QuerySet[Review, tuple[int, int, datetime | None]]:
    waiting = Review.objects.filter(due_at__isnull=False).order_by("pk")
    return waiting.values_list("match", "starts", "due_at")[:1]


def make(match_id: int, starts: int, give_way: Callable[[], None]) -> None:
    """Of the tasks that were sent for one start, only the first acts.

    It calls `give_way` several times a second, for the work that it would otherwise hold up.
    """
    waiting = Review.objects.filter(match=match_id, due_at__isnull=False)
    if not waiting.filter(starts=starts).update(starts=starts + 1, due_at=timezone.now() + LEASE):
        return
    content = None
    if starts < MOST_STARTS:
        try:
            match = Review.objects.get(match=match_id).match
            frames = replay(record_of(match))
            content = asking.reviewer_of(match).make(frames, _Progress(waiting, give_way))
        except DATABASE_ERRORS:
            raise
        except Exception:
            log.exception("Match %s could not be reviewed", match_id)
    _finish(waiting, content)


class _Progress:
    def __init__(self, review: QuerySet[Review], give_way: Callable[[], None]) -> None:
        self._review, self._give_way = review, give_way
        self._give_way_at = self._note_at = 0.0

    def __call__(self, share: float) -> None:
        if time.monotonic() >= self._note_at:
            self._review.update(percent=int(100 * share), due_at=timezone.now() + LEASE)
            self._note_at = time.monotonic() + NOTE_PROGRESS_SECONDS
        if time.monotonic() >= self._give_way_at:
            self._give_way()
            self._give_way_at = time.monotonic() + GIVE_WAY_SECONDS


@transaction.atomic
def _finish(waiting: QuerySet[Review], content: Json | None) -> None:
    review = waiting.select_for_update().first()
    if review is None:
        return
    match = review.match
    for seat in review.awaited_by:
        if seat is None:
            where = {"group": match.group, "topic": match.topic}
            Notice.objects.create(kind=NoticeKind.REVIEW, match=match, **where)
        else:
            player = match.seated[seat].player
            Notice.objects.create(kind=NoticeKind.REVIEW, match=match, player=player)
    review.content, review.due_at, review.awaited_by = content, None, []
    review.save()
    notify_here(asking.CHANNEL)
